import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { command, type Group, integer, text, toggle } from "../command.ts";
import { inlineText } from "../files.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { clip, details, indent, lines, listing, time } from "../render.ts";

const noteListing = (notes: Output<"workspace.worklist">["orphans"]) =>
  listing(
    ["SLUG", "STATE", "BACKLINKS", "TITLE"],
    notes.map((each) => [
      each.slug,
      each.archivedAt ? "archived" : (each.maturity ?? each.kind),
      each.backlinkCount,
      clip(each.title, 60),
    ]),
    "No notes.",
  );

const headingText = (shown: Output<"workspace.note.update">) =>
  details(shown.title, {
    slug: shown.slug,
    maturity: shown.maturity,
    backlinks: shown.backlinkCount,
    agent: shown.sourceImprintSlug,
    "source artifact": shown.sourceArtifactId,
    updated: time(shown.updatedAt),
    archived: shown.archivedAt && time(shown.archivedAt),
  });

export const capture = command({
  summary: "Keep a thought as it comes. `-` reads it from standard input.",
  example: 'rip workspace capture research "Annual plans churn less"',
  args: ["workspace", "text"],
  run: async ({ args, client }) =>
    client.call("workspace.capture", { ...args, text: await inlineText(args.text) }),
  text: ({ slug }) => `Captured ${slug}`,
});

export const search = command({
  summary: "Search a workspace's notes.",
  example: 'rip workspace search research "churn -monthly"',
  args: ["workspace", "query"],
  flags: { "include-archived": toggle("Archived notes too."), limit: cursorFlags(100).limit },
  run: ({ args: { workspace, query: q }, flags: { limit, "include-archived": include_archived }, client }) =>
    client.call("workspace.note.list", { workspace, q, limit, include_archived }),
  text: noteListing,
});

export const worklist = command({
  summary: "List the notes that want attention.",
  example: "rip workspace worklist research --stale-capture-days 3",
  args: ["workspace"],
  flags: {
    "stale-capture-days": integer("n", "When a capture is stale; 7 unless given."),
    "stale-top-tier-days": integer("n", "When a note in the highest state is; 30 unless given."),
    limit: integer("n", "How many of each kind; 50 unless given."),
  },
  run: ({ args, flags, client }) =>
    client.call("workspace.worklist", {
      ...args,
      staleCaptureDays: flags["stale-capture-days"],
      staleTopTierDays: flags["stale-top-tier-days"],
      limit: flags.limit,
    }),
  text: (work) =>
    Object.entries({
      "Stale captures": work.staleCaptures,
      Orphans: work.orphans,
      "Ready for promotion": work.promotionCandidates,
      "Stale in the highest state": work.staleTopTier,
    })
      .map(([heading, notes]) => lines(heading, indent(noteListing(notes))))
      .join("\n\n"),
});

const set = command({
  summary: "Write a note, or with --slug change one.",
  example: 'rip workspace note set research --title Pricing --body "Start with one plan."',
  args: ["workspace"],
  flags: {
    title: text("text", "The body's first line unless given."),
    body: text("text", "`-` reads it from standard input."),
    slug: text("slug", "The note to change."),
    maturity: text("state", "One of the workspace's states."),
    "source-artifact": text("artifact", "What a new note was drawn from."),
  },
  async run({ args, flags: { slug, "source-artifact": sourceArtifact, ...flags }, client }) {
    const fields = { ...args, ...flags, body: flags.body && (await inlineText(flags.body)) };
    if (slug === undefined) return client.call("workspace.note.create", { ...fields, sourceArtifact });
    if (sourceArtifact !== undefined)
      throw refuse("USAGE", "--source-artifact is for a new note, without --slug.");
    return client.call("workspace.note.update", { ...fields, note: slug });
  },
  text: headingText,
});

const list = command({
  summary: "List notes, the last changed first.",
  example: "rip workspace note list research",
  args: ["workspace"],
  flags: {
    archived: toggle("Only archived ones."),
    "include-archived": toggle("Archived ones too."),
    ...cursorFlags(100),
  },
  run: ({ args, flags: { "include-archived": include_archived, ...flags }, client }) =>
    client.call("workspace.note.list", { ...args, ...flags, include_archived }),
  text: (notes) => lines(noteListing(notes), moreText(notes.at(-1)?.nextCursor)),
});

const onNote = (verb: "get" | "promote" | "archive" | "unarchive", summary: string) =>
  command({
    summary,
    example: `rip workspace note ${verb} research 2027-01-02-pricing`,
    args: ["workspace", "note"],
    run: ({ args, client }) => client.call(`workspace.note.${verb}`, args),
    text: (shown) => lines(headingText(shown), verb === "get" && `\n${shown.body}`),
  });

const remove = command({
  summary: "Erase a note for good, with its links.",
  example: "rip workspace note delete research 2027-01-02-pricing",
  args: ["workspace", "note"],
  run: ({ args, client }) => client.call("workspace.note.delete", args),
  text: () => "Deleted the note",
});

export const note: Group = {
  set,
  list,
  get: onNote("get", "Read a note."),
  promote: onNote("promote", "Move a note one maturity state up."),
  archive: onNote("archive", "Leave a note out of lists, searches and loads."),
  unarchive: onNote("unarchive", "Bring an archived note back."),
  delete: remove,
};
