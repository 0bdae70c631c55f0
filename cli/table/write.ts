import { plural } from "../../domain/text.ts";
import { artifactIn } from "../artifact/reference.ts";
import { unchecked } from "../client/operations.ts";
import { command, text } from "../command.ts";
import { inlineJson, inlineObject, readJson } from "../files.ts";
import { revisionFlag } from "../flags.ts";
import { exactlyOne, required } from "../parse.ts";

export const append = command({
  summary: "Add one row, or an array of up to 1,000, to a table.",
  example: `rip table append leads --data '{"company":"Acme","revenue":75}' --upsert-on company`,
  args: ["table"],
  flags: {
    data: text("json", "The rows."),
    file: text("path", "A JSON file that holds the rows."),
    "upsert-on": text("column", "Update the row that has the same value in this unique column, if one does."),
  },
  async run({ args, flags, client }) {
    exactlyOne(flags, ["data", "file"]);
    const given =
      flags.file === undefined ? await inlineJson(flags.data ?? "", "data") : await readJson(flags.file);
    const written = await client.call("table.append", {
      artifact: artifactIn(args.table),
      rows: unchecked(Array.isArray(given) ? given : [given]),
      upsertOn: flags["upsert-on"],
    });
    return { ...written, data: { rows: written.data, count: written.data.length } };
  },
  text({ rows, count }) {
    const updated = rows.filter((row) => row.revision > 1).length;
    return `Added ${plural(count - updated, "row")}${updated > 0 ? `, and updated ${updated}` : ""}.`;
  },
});

export const update = command({
  summary: "Set some of a row's cells, and keep the others.",
  example: `rip table update leads <row-id> --data '{"stage":"won"}' --expected-revision 1`,
  args: ["table", "row"],
  flags: {
    data: text("json", "The cells to set; null empties one."),
    "expected-revision": revisionFlag("the row"),
  },
  run: async ({ args, flags, client }) =>
    client.call("table.update", {
      artifact: artifactIn(args.table),
      row: args.row,
      data: required(await inlineObject(flags.data, "data"), "data"),
      expectedRevision: flags["expected-revision"],
    }),
  text: ({ id, revision }) => `Row ${id} is at revision ${revision}.`,
});

export const remove = command({
  summary: "Take rows out of a table. To erase one for good, use `rip redact row`.",
  example: "rip table delete leads --rows <row-id>,<row-id>",
  args: ["table"],
  flags: { rows: text("ids", "The rows' ids, with commas between.") },
  run: ({ args, flags, client }) =>
    client.call("table.delete", {
      artifact: artifactIn(args.table),
      row_ids: required(flags.rows, "rows")
        .split(",")
        .map((id) => id.trim()),
    }),
  text: ({ deleted }) => `Deleted ${plural(deleted, "row")}.`,
});
