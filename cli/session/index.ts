import { unchecked } from "../client/operations.ts";
import { command, type Group, text } from "../command.ts";
import { inlineJson, readJson } from "../files.ts";
import { exactlyOne } from "../parse.ts";

const load = command({
  summary: "Start a session with an agent, and print its brain, context and memory as JSON.",
  example: "rip agent load office-hours | jq -r .data.sessionToken",
  args: ["slug"],
  flags: { mount: text("mount", "A mount other than the default one: its id, or slug:name.") },
  run: ({ args, flags, client }) => client.call("agent.load", { agent: args.slug, mount: flags.mount }),
});

const record = command({
  summary: "Add a row to one of a session's memory tables.",
  example: `rip agent record "$TOKEN" --row '{"diagnosis":"No clear buyer"}'`,
  args: ["token"],
  flags: {
    table: text("slug", "The memory table; the agent's default one unless given."),
    row: text("json", "The row."),
    "row-file": text("path", "A JSON file that holds the row."),
  },
  async run({ args, flags, client }) {
    exactlyOne(flags, ["row", "row-file"]);
    const file = flags["row-file"];
    const payload = file === undefined ? await inlineJson(flags.row ?? "", "row") : await readJson(file);
    return client.call("agent.record", {
      token: args.token,
      table: flags.table,
      payload: unchecked(payload),
    });
  },
});

export const sessionCommands: Group = { load, record };
