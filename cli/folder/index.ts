import { artifactListing } from "../artifact/list.ts";
import { command, type Group, integer, text, toggle } from "../command.ts";
import { cursorFlags } from "../paging.ts";
import { lines, listing, time } from "../render.ts";

const team = text("slug", "A team's folder, not one of your own.");

const create = command({
  summary: "Make a folder.",
  example: "rip folder create research",
  args: ["slug"],
  flags: { team },
  run: ({ args, flags, client }) => client.call("folder.create", { ...args, ...flags }),
  text: ({ slug }) => `Made the folder ${slug}`,
});

const list = command({
  summary: "List folders by slug.",
  example: "rip folder list --team acme",
  flags: {
    team,
    after: text("slug", "Only those after this one."),
    limit: integer("n", "How many; 1,000 unless given."),
  },
  run: ({ flags, client }) => client.call("folder.list", flags),
  text: (folders) =>
    listing(
      ["SLUG", "KIND", "ARTIFACTS", "CREATED"],
      folders.map(({ slug, kind, artifactCount, createdAt }) => [slug, kind, artifactCount, time(createdAt)]),
      "No folders.",
    ),
});

const show = command({
  summary: "Show a folder and the artifacts in it.",
  example: "rip folder show research",
  args: ["folder"],
  flags: { team, ...cursorFlags(100) },
  run: ({ args, flags, client }) => client.call("folder.show", { ...args, ...flags }),
  text: ({ slug, teamSlug, artifacts }) =>
    lines(`Folder ${slug}${teamSlug ? ` of the team ${teamSlug}` : ""}`, artifactListing(artifacts)),
});

const rename = command({
  summary: "Give a folder another slug.",
  example: "rip folder rename research reports",
  args: ["folder", "slug"],
  flags: { team },
  run: ({ args, flags, client }) => client.call("folder.rename", { ...args, ...flags }),
  text: ({ slug }) => `Renamed the folder to ${slug}`,
});

const remove = command({
  summary: "Delete a folder, and archive your artifacts in it.",
  example: "rip folder delete drafts --delete-contents",
  args: ["folder"],
  flags: { team, "delete-contents": toggle("Erase those artifacts for good instead.") },
  run: ({ args, flags, client }) =>
    client.call("folder.delete", {
      ...args,
      team: flags.team,
      mode: flags["delete-contents"] ? "delete" : "archive",
    }),
  text: ({ slug, contents }) => `Deleted the folder ${slug}, and ${contents} your artifacts in it`,
});

export const folder: Group = { create, list, show, rename, delete: remove };
