import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import { artifactIn } from "../artifact/reference.ts";
import { choice, command, integer, list, text, toggle } from "../command.ts";
import { clip, lines, listing } from "../render.ts";
import { at } from "../replay/at.ts";

/** A filter that was dropped or overwritten would answer rows that the caller meant to leave out. */
function filtersOf(given: string[] = []): Record<string, string> {
  const filters = new Map<string, string>();
  for (const filter of given) {
    const [, key, value = ""] = /^(.+?)=(.*)$/s.exec(filter) ?? [];
    if (!key) throw refuse("USAGE", `--filter takes column=value, not ${JSON.stringify(filter)}.`);
    if (filters.has(key)) throw refuse("USAGE", `--filter has ${key} twice. For either value, use [in]=a,b.`);
    filters.set(key, value);
  }
  return Object.fromEntries(filters);
}

const cell = (value: unknown) => clip(typeof value === "object" ? JSON.stringify(value) : `${value}`, 60);

export function rowListing(page: { id: string; data: object }[]): string {
  const names = [...new Set(page.flatMap((row) => Object.keys(row.data)))];
  const cellsOf = (data: object) => {
    const values = new Map(Object.entries(data));
    return names.map((name) => cell(values.get(name) ?? ""));
  };
  return listing(
    ["ID", ...names],
    page.map(({ id, data }) => [id, ...cellsOf(data)]),
    "No rows.",
  );
}

export const rows = command({
  summary: "Filter, sort and page through a table's rows.",
  example: "rip table rows leads --filter 'revenue[gte]=75' --sort-by revenue --sort-order desc",
  args: ["table"],
  flags: {
    filter: list(
      "column[op]=value",
      "Op is eq (unless given), ne, lt, lte, gt, gte, in, contains or starts.",
    ),
    "sort-by": text("column", "A column, createdAt (unless given), updatedAt or id."),
    "sort-order": choice(["asc", "desc"], "Ascending unless given."),
    limit: integer("n", "How many; 100 unless given, and 500 at most."),
    after: text("row-id", "The page that follows this row."),
    before: text("row-id", "The page that precedes this row."),
    offset: integer("n", "Pass over this many rows."),
    fields: text("columns", "Only these columns, with commas between."),
    "include-total": toggle("Also count all the rows that meet the filters."),
    at,
  },
  run: ({ args, flags, client }) =>
    client.call("table.rows", {
      artifact: artifactIn(args.table),
      filter: filtersOf(flags.filter),
      sort_by: flags["sort-by"],
      sort_order: flags["sort-order"],
      limit: flags.limit,
      after: flags.after,
      before: flags.before,
      offset: flags.offset,
      fields: flags.fields?.split(",").map((name) => name.trim()),
      include_total: flags["include-total"],
      at: flags.at,
    }),
  text({ rows: page, nextCursor, prevCursor, total }) {
    return lines(
      rowListing(page),
      total !== undefined && `${plural(total, "row")} in all.`,
      prevCursor && `Earlier: --before ${prevCursor}`,
      nextCursor && `More: --after ${nextCursor}`,
    );
  },
});
