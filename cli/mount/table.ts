import { refuse } from "../../domain/errors.ts";
import { isJsonObject } from "../../domain/json.ts";
import { plural } from "../../domain/text.ts";
import { command, type FlagValues, type Group, integer, list, text } from "../command.ts";
import { inlineJson } from "../files.ts";
import { pairsOf, revisionFlag } from "../flags.ts";
import { required } from "../parse.ts";
import { lines, listing } from "../render.ts";
import { rowListing } from "../table/read.ts";

const queryFlags = {
  filter: list(
    "column:value",
    "Only rows with this value. `column[op]:value` takes the operators of `rip table rows`.",
  ),
  sort: text("column:asc|desc", "In the order that they were added unless given."),
  limit: integer("n", "How many of each table's rows; 100 unless given, and 500 at most."),
};

const queryOf = ({ filter, sort, limit }: FlagValues<typeof queryFlags>) => ({
  where: pairsOf(filter, { flag: "filter", form: "column:value", code: "USAGE" }),
  sort,
  limit,
});

const tables = command({
  summary: "List a mount's workflow and memory tables.",
  example: "rip agent table list office-hours",
  args: ["mount"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.table-list", args),
  text: (found) =>
    listing(
      ["SLUG", "KIND", "SCOPE", "ROWS", "TAGS"],
      found.map((each) => [each.slug, each.templateKind, each.scope, each.rowCount, each.tags.join(", ")]),
      "No tables.",
    ),
});

// Scripts that were written for the Tokenrip CLI find the rows of these two at `data.data`.
const rows = command({
  summary: "Filter, sort and page through the rows of a mount's table.",
  example: "rip agent table rows scout leads --filter status:new --sort score:desc --limit 15",
  args: ["mount", "table"],
  flags: { ...queryFlags, after: text("row-id", "The page that follows this row.") },
  prints: "text",
  async run({ args, flags, client }) {
    const page = await client.call("agent.table-rows", { ...args, ...queryOf(flags), after: flags.after });
    return { ...page, data: { ok: true, data: page.data, nextCursor: page.nextCursor } };
  },
  text: ({ data, nextCursor }) => lines(rowListing(data), nextCursor && `More: --after ${nextCursor}`),
});

const byTag = command({
  summary: "Show the rows of every table of a mount that has a tag, in one order.",
  example: "rip agent table by-tag scout bid --sort score:desc --limit 15",
  args: ["mount", "tag"],
  flags: queryFlags,
  prints: "text",
  async run({ args, flags, client }) {
    const found = await client.call("agent.table-by-tag", { ...args, ...queryOf(flags) });
    return { ...found, data: { ok: true, data: found.data } };
  },
  text: ({ data }) =>
    rowListing(data.map((row) => ({ ...row, data: { TABLE: row.tableSlug, ...row.data } }))),
});

const latest = command({
  summary: "Show the newest row of a mount's table.",
  example: "rip agent table latest scout activity",
  args: ["mount", "table"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.table-latest", args),
  text: (row) => rowListing([row]),
});

const patch = command({
  summary: "Set some cells of a row in a mount's table.",
  example: "rip agent table patch scout leads <row-id> --set status=seen score=80",
  args: ["mount", "table", "row"],
  flags: {
    set: list("column=value", "Read as the column's type. No value empties a cell that is not text."),
    "expected-revision": revisionFlag("the row"),
  },
  prints: "text",
  run({ args, flags, client }) {
    const data = pairsOf(flags.set, { flag: "set", form: "column=value", code: "INVALID_SET" });
    if (!data) throw refuse("NO_FIELDS", "There is nothing to change without --set column=value.");
    return client.call("agent.table-patch", { ...args, data, expectedRevision: flags["expected-revision"] });
  },
  text: (row) => rowListing([row]),
});

const append = command({
  summary: "Add rows to a mount's table, as in handing work to its agent.",
  example: `rip agent table append scout pipeline --rows '[{"status":"queued"}]'`,
  args: ["mount", "table"],
  flags: { rows: text("json", "An array of objects.") },
  prints: "text",
  async run({ args, flags, client }) {
    const given = await inlineJson(required(flags.rows, "rows"), "rows");
    if (!Array.isArray(given) || given.length === 0 || !given.every(isJsonObject))
      throw refuse("INVALID_ROWS", "--rows must be a JSON array of one or more objects.");
    return client.call("agent.table-append", { ...args, rows: given });
  },
  text: (added) => lines(`Added ${plural(added.length, "row")}.`, rowListing(added)),
});

export const table: Group = { list: tables, rows, "by-tag": byTag, latest, patch, append };
