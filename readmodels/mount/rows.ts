import Type, { type Static, type TObject } from "typebox";
import type { Artifact } from "../../domain/artifact/state.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { columnIn, joinedFilters, sortOf } from "../../domain/mount/table-query.ts";
import { Count, Fields, Line, Uuid } from "../../domain/schema.ts";
import { Column, columnNamed } from "../../domain/table/column.ts";
import { cellOf, keyOf } from "../../domain/table/value.ts";
import { Continued, read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { pageFields, pageOfRows } from "../table/page.ts";
import { RowView } from "../table/view.ts";
import { MountReference, mountSubject } from "./subject.ts";
import { mountTableFields, tableNamed, tablesOf } from "./table-lookup.ts";

const queryFields = {
  filter: Type.Optional(Type.String({ maxLength: 8000, description: "`column:value,column:value`" })),
  where: Type.Optional(
    Type.Record(Type.String(), Type.String(), {
      maxProperties: 50,
      description: "Filters whose values may hold anything. In a query, each is `where.<column>=v`.",
    }),
  ),
  sort: Type.Optional(Type.String({ description: "`column:asc` or `column:desc`" })),
  limit: pageFields.limit,
};

const ROW_FIELDS = ["createdAt", "updatedAt", "id"] as const;

function criteriaOf({ filter, where = {}, sort }: Static<TObject<typeof queryFields>>, columns: Column[]) {
  const pairs = [...(filter ? joinedFilters(filter, columns) : []), ...Object.entries(where)];
  const filters = Object.fromEntries(pairs);
  if (Object.keys(filters).length < pairs.length)
    throw invalid("filter", "names a column twice; for either of two values, use column[in]:a,b");
  for (const [key] of pairs) if (!columnIn(key, columns)) columnNamed(columns, key, "filter");
  const { name, order } = sortOf(sort ?? "createdAt");
  if (!ROW_FIELDS.some((field) => field === name)) columnNamed(columns, name, "sort");
  return { filter: filters, sort_by: name, sort_order: order };
}

const list = read({
  name: "agent.table-list",
  summary: "List a mount's workflow and memory tables.",
  routes: ["GET /v0/operator/mounts/:mount/tables"],
  access: "account",
  input: Fields({ mount: MountReference }),
  output: Type.Array(
    Type.Object({
      slug: Type.String(),
      templateKind: Type.Enum(["workflow_table", "memory_table"]),
      scope: Type.String(),
      tags: Type.Array(Type.String()),
      artifactId: Uuid,
      schema: Type.Array(Column),
      rowCount: Count,
    }),
  ),
  async handle(input, scope) {
    const tables = await tablesOf(await resolve(mountSubject, input.mount, scope), scope);
    return tables.map(({ table: { id, columns, rowCount }, ...declared }) => ({
      ...declared,
      artifactId: id,
      schema: columns,
      rowCount,
    }));
  },
});

const rows = read({
  name: "agent.table-rows",
  summary: "Filter, sort and page through the rows of a mount's table.",
  routes: ["GET /v0/operator/mounts/:mount/tables/:table/rows"],
  access: "account",
  input: Fields({ ...mountTableFields, ...queryFields, after: pageFields.after }),
  output: Type.Array(RowView),
  async handle({ limit, after, ...input }, scope) {
    const table = await tableNamed(await resolve(mountSubject, input.mount, scope), input.table, scope);
    const page = await pageOfRows(scope, table, { ...criteriaOf(input, table.columns), limit, after });
    return new Continued(page.rows, page.nextCursor);
  },
});

const latest = read({
  name: "agent.table-latest",
  summary: "Answer the newest row of a mount's table.",
  routes: ["GET /v0/operator/mounts/:mount/tables/:table/rows/latest"],
  access: "account",
  input: Fields(mountTableFields),
  output: RowView,
  async handle(input, scope) {
    const table = await tableNamed(await resolve(mountSubject, input.mount, scope), input.table, scope);
    const [newest] = (await pageOfRows(scope, table, { sort_order: "desc", limit: 1 })).rows;
    if (!newest) throw refuse("NO_ROWS", `The table ${input.table} has no rows yet.`);
    return newest;
  },
});

/** Text that sorts as the row does, or null where it has nothing to be sorted by. */
function sortKey(row: Static<typeof RowView>, { columns }: Artifact, name: string) {
  const column = columns.find((each) => each.name === name);
  const field = ROW_FIELDS.find((each) => each === name);
  const key = column ? keyOf(column, cellOf(row.data, name)) : field && row[field];
  return typeof key === "string" ? Buffer.from(key) : null;
}

const byTag = read({
  name: "agent.table-by-tag",
  summary: "Answer the rows of every table of a mount that has a tag, in one order. The limit is per table.",
  routes: ["GET /v0/operator/mounts/:mount/tables-by-tag/:tag/rows"],
  access: "account",
  input: Fields({ mount: MountReference, tag: Line(200), ...queryFields }),
  output: Type.Array(Type.Object({ ...RowView.properties, tableSlug: Type.String() })),
  async handle(input, scope) {
    const all = await tablesOf(await resolve(mountSubject, input.mount, scope), scope);
    const tagged = all.filter(({ tags }) => tags.includes(input.tag));
    if (tagged.length === 0) return [];
    const known = tagged.flatMap(({ table }) => table.columns);
    const { filter, sort_by, sort_order } = criteriaOf(input, known);
    const found = [];
    for (const { slug, table } of tagged) {
      // No row of a table that lacks a filter's column can meet that filter.
      if (!Object.keys(filter).every((key) => columnIn(key, table.columns))) continue;
      const sorts = [...ROW_FIELDS, ...table.columns.map(({ name }) => name)].includes(sort_by);
      const query = { filter, sort_by: sorts ? sort_by : undefined, sort_order, limit: input.limit };
      for (const row of (await pageOfRows(scope, table, query)).rows)
        found.push({ key: sortKey(row, table, sort_by), row: { ...row, tableSlug: slug } });
    }
    const sign = sort_order === "desc" ? -1 : 1;
    found.sort(({ key: one }, { key: other }) =>
      one && other ? sign * one.compare(other) : Number(!one) - Number(!other),
    );
    return found.map(({ row }) => row);
  },
});

export const mountTableReads = [list, rows, latest, byTag];
