import { refuse } from "../../domain/errors.ts";
import { command, type Group, text, toggle } from "../command.ts";
import { inlineText, readText } from "../files.ts";
import { revisionFlag } from "../flags.ts";
import { toolCommands } from "../tool/index.ts";
import { givenObject, givenText } from "./given.ts";
import { load } from "./load.ts";

const record = command({
  summary: "Add a row to one of a session's memory tables.",
  example: `rip agent record "$TOKEN" --row '{"diagnosis":"No clear buyer"}'`,
  args: ["token"],
  flags: {
    table: text("slug", "The memory table; the agent's default one unless given."),
    row: text("json", "The row."),
    "row-file": text("path", "A JSON file that holds the row."),
  },
  run: async ({ args: { token }, flags, client }) =>
    client.call("agent.record", {
      token,
      table: flags.table,
      payload: await givenObject(flags, ["row", "row-file"]),
    }),
});

const rewrite = command({
  summary: "Replace the text of one of a session's memory artifacts.",
  example: 'rip agent rewrite-artifact "$TOKEN" journal --content-from journal.md --expected-revision 3',
  args: ["token", "logical-alias"],
  flags: {
    content: text("text", "The whole new text."),
    "content-from": text("path", "A file that holds it."),
    "expected-revision": revisionFlag("the memory"),
  },
  run: async ({ args, flags, client }) =>
    client.call("agent.rewrite-artifact", {
      token: args.token,
      alias: args["logical-alias"],
      content: await givenText(flags, ["content", "content-from"], "INVALID_REWRITE"),
      expectedRevision: flags["expected-revision"],
    }),
});

const end = command({
  summary: "End a session, with a summary and an output if wanted.",
  example: 'rip agent end "$TOKEN" --summary "Found the buyer" --output-from notes.md --output-title Notes',
  args: ["token"],
  flags: {
    summary: text("text", "What the session came to."),
    "output-from": text("path", "A markdown file to publish as the session's output."),
    "output-title": text("title", "The output's title."),
    "output-public": toggle("Let anybody read the output. It is private otherwise."),
  },
  async run({ args: { token }, flags, client }) {
    const { "output-from": file, "output-title": title, "output-public": isPublic } = flags;
    if ((file || title || isPublic) && !(file && title))
      throw refuse("INVALID_END", "An output needs both --output-from and --output-title.");
    return client.call("agent.end", {
      token,
      summary: flags.summary && (await inlineText(flags.summary)),
      sessionOutput: file && title ? { title, content: await readText(file), isPublic } : undefined,
    });
  },
});

export const sessionCommands: Group = {
  load,
  record,
  "rewrite-artifact": rewrite,
  ...toolCommands,
  end,
  theme: {
    summary: "Keep lines of work that outlast a session.",
    load: async () => (await import("../theme/index.ts")).theme,
  },
};
