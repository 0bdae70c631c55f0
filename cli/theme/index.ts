import type { Output } from "../client/operations.ts";
import { command, type Group, text, toggle } from "../command.ts";
import { revisionFlag } from "../flags.ts";
import { details, lines, listing, plain, time } from "../render.ts";
import { givenText } from "../session/given.ts";

type Theme = Output<"agent.theme.show">;

const standing = ({ isCurrent, archivedAt }: Pick<Theme, "isCurrent" | "archivedAt">) =>
  archivedAt ? "archived" : isCurrent ? "current" : "active";

const themeText = (theme: Theme) =>
  lines(
    details(`Theme ${theme.slug} (${standing(theme)})`, {
      Name: theme.name,
      Revision: theme.revision,
      "Written by": theme.untrusted ? (theme.author.alias ?? theme.author.agent_id) : null,
      State: theme.stateArtifactPublicId,
    }),
    theme.summary && `\n${plain(theme.summary)}`,
  );

const upsert = command({
  summary: "Start a theme in a session, or set its state.",
  example: 'rip agent theme upsert "$TOKEN" hiring --summary "Two offers out" --current',
  args: ["token", "slug"],
  flags: {
    summary: text("text", "The theme's whole state. Without it, a new theme starts as the agent's starter."),
    "summary-from": text("path", "A file that holds it."),
    name: text("name", "What to call the theme."),
    current: toggle("Make it your current theme, whose state each load answers."),
    "expected-revision": revisionFlag("the theme"),
  },
  prints: "text",
  async run({ args, flags, client }) {
    const hasState = (flags.summary ?? flags["summary-from"]) !== undefined;
    return client.call("agent.theme.upsert", {
      ...args,
      summary: hasState ? await givenText(flags, ["summary", "summary-from"], "INVALID_THEME") : undefined,
      name: flags.name,
      isCurrent: flags.current,
      expectedRevision: flags["expected-revision"],
    });
  },
  text: themeText,
});

const list = command({
  summary: "List your themes on a mount.",
  example: "rip agent theme list office-hours --include-archived",
  args: ["mount"],
  flags: { "include-archived": toggle("List archived themes too.") },
  prints: "text",
  run: ({ args, flags, client }) =>
    client.call("agent.theme.list", { ...args, includeArchived: flags["include-archived"] }),
  text: ({ themes }) =>
    listing(
      ["SLUG", "NAME", "STATUS", "UPDATED"],
      themes.map((each) => [each.slug, each.name, standing(each), time(each.updatedAt)]),
      "No themes.",
    ),
});

const show = command({
  summary: "Show a theme with its state.",
  example: "rip agent theme show office-hours hiring",
  args: ["mount", "slug"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.theme.show", args),
  text: themeText,
});

const archive = command({
  summary: "Put a theme aside. An upsert brings it back.",
  example: "rip agent theme archive office-hours hiring",
  args: ["mount", "slug"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.theme.archive", args),
  text: ({ slug }) => `Archived the theme ${slug}.`,
});

export const theme: Group = { upsert, list, show, archive };
