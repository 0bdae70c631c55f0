import { plural } from "../../domain/text.ts";
import { artifactIn } from "../artifact/reference.ts";
import { unchecked } from "../client/operations.ts";
import { choice, command, type Group, integer, text } from "../command.ts";
import { inlineJson, readJson } from "../files.ts";
import { exactlyOne } from "../parse.ts";
import { clip, lines, listing } from "../render.ts";

const append = command({
  summary: "Add one row, or an array of up to 1,000, to a table.",
  example: `rip table append leads --data '{"company":"Acme"}'`,
  args: ["table"],
  flags: { data: text("json", "The rows."), file: text("path", "A JSON file that holds the rows.") },
  async run({ args, flags, client }) {
    exactlyOne(flags, ["data", "file"]);
    const given =
      flags.file === undefined ? await inlineJson(flags.data ?? "", "data") : await readJson(flags.file);
    const rows = unchecked(Array.isArray(given) ? given : [given]);
    const added = await client.call("table.append", { artifact: artifactIn(args.table), rows });
    return { ...added, data: { rows: added.data, count: added.data.length } };
  },
  text: ({ count }) => `Added ${plural(count, "row")}.`,
});

const cell = (value: unknown) => clip(typeof value === "string" ? value : (JSON.stringify(value) ?? ""), 60);

const rows = command({
  summary: "Page through a table's rows.",
  example: "rip table rows leads --limit 20",
  args: ["table"],
  flags: {
    limit: integer("n", "How many; 100 unless given, and 500 at most."),
    after: text("row-id", "Start after this row: the cursor that the last page gave."),
    "sort-order": choice(["asc", "desc"], "Oldest first, or newest first."),
  },
  run: ({ args, flags: { limit, after, "sort-order": sort_order }, client }) =>
    client.call("table.rows", { artifact: artifactIn(args.table), limit, after, sort_order }),
  text({ rows: page, nextCursor }) {
    const names = [...new Set(page.flatMap((row) => Object.keys(row.data)))];
    return lines(
      listing(
        ["ID", ...names],
        page.map(({ id, data }) => [id, ...names.map((name) => cell(data[name]))]),
        "No rows.",
      ),
      nextCursor && `More: --after ${nextCursor}`,
    );
  },
});

export const table: Group = { append, rows };
