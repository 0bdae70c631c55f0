import type { Output } from "../client/operations.ts";
import { command, type Group, text, toggle } from "../command.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { details, lines, listing, time } from "../render.ts";
import { item, member } from "./contents.ts";
import { link } from "./links.ts";
import { capture, note, search, worklist } from "./notes.ts";

const workspaceText = (shown: Output<"workspace.show">) =>
  details(`${shown.name} (${shown.slug})`, {
    id: shown.id,
    description: shown.description,
    team: shown.teamId,
    mount: shown.mountId,
    "your role": shown.role,
    notes: shown.noteCount,
    maturity: shown.maturityStates.join(", ") || null,
    promotion: shown.promotionRule,
    archived: shown.archivedAt && time(shown.archivedAt),
  });

const create = command({
  summary: "Start a workspace.",
  example: "rip workspace create research --maturity-states seedling,evergreen",
  args: ["slug"],
  flags: {
    name: text("name", "Its slug unless given."),
    description: text("text", "What it is for."),
    team: text("slug", "The team that owns it, whose members are then its admins."),
    "maturity-states": text("a,b,c", "The states that its notes climb, lowest first."),
    "promotion-rule": text("min-backlinks-N", "What a note needs to be promoted."),
  },
  run: ({ args, flags: { "maturity-states": states, "promotion-rule": promotionRule, ...flags }, client }) =>
    client.call("workspace.create", { ...args, ...flags, maturityStates: states?.split(","), promotionRule }),
  text: workspaceText,
});

const list = command({
  summary: "List the workspaces that you have a role in.",
  example: "rip workspace list",
  flags: { "include-archived": toggle("Archived ones too."), ...cursorFlags(100) },
  run: ({ flags: { "include-archived": include_archived, ...page }, client }) =>
    client.call("workspace.list", { ...page, include_archived }),
  text: (found) =>
    lines(
      listing(
        ["ID", "SLUG", "ROLE", "NOTES", "NAME"],
        found.map(({ id, slug, role, noteCount, name, archivedAt }) => [
          id,
          slug,
          role,
          noteCount,
          archivedAt ? `${name} (archived)` : name,
        ]),
        "No workspaces.",
      ),
      moreText(found.at(-1)?.nextCursor),
    ),
});

const plainly = (verb: "show" | "archive" | "unarchive", summary: string) =>
  command({
    summary,
    example: `rip workspace ${verb} research`,
    args: ["workspace"],
    run: ({ args, client }) => client.call(`workspace.${verb}`, args),
    text: workspaceText,
  });

const remove = command({
  summary: "Erase a workspace for good, with its notes and the artifacts that it owns.",
  example: "rip workspace delete research",
  args: ["workspace"],
  run: ({ args, client }) => client.call("workspace.delete", args),
  text: ({ slug }) => `Deleted the workspace ${slug}`,
});

export const workspace: Group = {
  create,
  list,
  show: plainly("show", "Show a workspace, and your role in it."),
  archive: plainly("archive", "Make a workspace read-only, and leave it out of lists."),
  unarchive: plainly("unarchive", "Bring an archived workspace back."),
  delete: remove,
  capture,
  search,
  worklist,
  member: { summary: "Give accounts roles.", load: async () => member },
  item: { summary: "Put artifacts in, and take them out.", load: async () => item },
  note: { summary: "Write, read and promote notes.", load: async () => note },
  link: { summary: "Link notes to each other.", load: async () => link },
};
