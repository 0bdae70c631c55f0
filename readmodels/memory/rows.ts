import sql, { type Sql } from "sql-template-tag";
import Type, { type Static } from "typebox";
import type { Row } from "../../domain/table/state.ts";
import { Attributed, coattribution } from "../author.ts";
import type { Scope } from "../scope.ts";
import { tableRows } from "../table/tables.ts";
import { RowView, rowView } from "../table/view.ts";

/** How much of a table a load answers. */
const SLICE = { rows: 50, bytes: 64 * 1024 };

export const MemoryRow = Type.Object({ ...RowView.properties, ...Attributed.properties });

/** A subquery for the newest live rows of each table, which walks its index and no further. */
export const newestOf = (tableIds: string[], count: number) => sql`(
  select newest.* from unnest(${tableIds}::uuid[]) as wanted (id),
  lateral (
    select * from table_rows
    where table_id = wanted.id and not deleted
    order by sequence desc
    limit ${count}
  ) as newest)`;

/**
 * The first of the `candidates` in each `window` that fit into `bytes` together. A row that alone would not fit is
 * passed over, so that it hides no other.
 */
export const fitting = (candidates: Sql, window: Sql, bytes: number) => sql`
  select ${tableRows.fields} from (
    select *, sum(size) over (${window}) as filled
    from (select *, octet_length(data::text) as size from ${candidates} as candidates offset 0) as sized
    where size <= ${bytes}
  ) as table_rows
  where filled <= ${bytes}`;

/** The slice of each table, oldest row first, by the table's id. */
export async function slicesOf(tableIds: string[], scope: Scope) {
  const newest = newestOf(tableIds, SLICE.rows);
  const slices = fitting(newest, sql`partition by table_id order by sequence desc`, SLICE.bytes);
  const rows = tableIds.length > 0 ? await scope.world.query<Row>(sql`${slices} order by sequence`) : [];
  const view = await rowViewer(rows, scope);
  return (tableId: string) => rows.filter((row) => row.tableId === tableId).map(view);
}

export async function rowViewer(rows: Row[], scope: Scope) {
  const attribute = await coattribution(rows, scope);
  return (row: Row): Static<typeof MemoryRow> => ({ ...rowView(row), ...attribute(row) });
}
