import sql from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import type { JsonObject } from "../../domain/schema.ts";
import type { Grid } from "../../domain/table/draft.ts";
import { Row } from "../../domain/table/state.ts";
import { jointKey, keysIn } from "../../domain/table/value.ts";
import type { Db, World } from "../scope.ts";
import { tableRows } from "./tables.ts";

export const noSuchRow = (id: string) => refuse("NOT_FOUND", `The table has no row ${id}.`);

export async function liveRow(world: World, table: Grid, id: string): Promise<Row> {
  const row = await world.get(Row, id);
  if (row?.tableId !== table.id || row.deleted) throw noSuchRow(id);
  return row;
}

/** The stored rows that share a unique value with any of `written`. Without such a value it asks nothing. */
export async function holdersOf(db: Db, table: Grid, written: JsonObject[]): Promise<Row[]> {
  const keys = written.flatMap((data) => keysIn(table.columns, data)).filter(({ key }) => key !== null);
  if (keys.length === 0) return [];
  // Each limit makes a step an index lookup, whatever the planner believes of the table's size.
  return db.query(sql`
    select held.* from json_to_recordset(${JSON.stringify(keys)}) as wanted ("column" text, key text),
    lateral (
      select ${tableRows.fields} from table_rows
      where id = (
        select row_id from table_keys
        where table_id = ${table.id} and "column" = wanted."column" and key = wanted.key
        limit 1)
      limit 1
    ) as held`);
}

/** The row that has the same `uniqueKey` as `data`. */
export async function rowWithKeyOf(db: Db, table: Grid, data: JsonObject): Promise<Row | undefined> {
  const keyOf = (cells: JsonObject) => jointKey(table.columns, cells)?.key;
  const key = keyOf(data);
  return key ? (await holdersOf(db, table, [data])).find((row) => keyOf(row.data) === key) : undefined;
}
