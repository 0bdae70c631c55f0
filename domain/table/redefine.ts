import type { Artifact } from "../artifact/state.ts";
import { type Column, redeclared } from "./column.ts";
import { TableDefined } from "./events.ts";

/** Brings a table up to the columns that a manifest declares for it now. */
export function redefine(table: Artifact, declared: Column[]) {
  const columns = redeclared(table, declared);
  const same = JSON.stringify(columns) === JSON.stringify(table.columns);
  return { columns, events: same ? [] : [TableDefined.of({ tableId: table.id, columns, strict: true })] };
}
