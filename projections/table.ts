import sql from "sql-template-tag";
import { ArtifactDeleted } from "../domain/artifact/events.ts";
import { Artifact } from "../domain/artifact/state.ts";
import type { Entity } from "../domain/entity.ts";
import type { EventType } from "../domain/event.ts";
import type { JsonObject } from "../domain/schema.ts";
import type { Column } from "../domain/table/column.ts";
import {
  ImportAbandoned,
  RowAppended,
  RowDeleted,
  RowImported,
  RowRestored,
  RowUpdated,
  TableDefined,
} from "../domain/table/events.ts";
import { Import, Row } from "../domain/table/state.ts";
import { keysIn } from "../domain/table/value.ts";
import { tableImports, tableKeys, tableRows } from "../readmodels/table/tables.ts";
import { keep, on, type Projection, type Rows } from "./projection.ts";

const keysKept = <Table extends { id: string; columns: Column[] }>(
  event: EventType<never, { tableId: string; rowId: string; sequence: number; data?: JsonObject }>,
  table: Entity<Table>,
  action: "insert" | "put",
) =>
  on(event, ({ tableId, rowId, sequence, data = {} }, { rows, touched }) => {
    for (const { column, key } of keysIn(touched(table, tableId).columns, data)) {
      rows[action](tableKeys, { rowId, column, tableId, key, sequence });
    }
  });

const keysRemoved = on(RowDeleted, ({ tableId, rowId }, { rows, touched }) => {
  for (const { column } of keysIn(touched(Artifact, tableId).columns, {})) {
    rows.remove(tableKeys, { rowId, column });
  }
});

/** A column that is no longer unique is no longer kept up, so its keys would outlast a redaction. */
const keysRetired = on(TableDefined, ({ tableId, columns }, { rows, touched }) => {
  if (touched(Artifact, tableId).rowCount === 0) return;
  const unique = keysIn(columns, {}).map(({ column }) => column);
  rows.run(tableKeys, sql`delete from table_keys where table_id = ${tableId} and "column" <> all(${unique})`);
});

const removeKeys = (tableId: string, rows: Rows) =>
  rows.run(tableKeys, sql`delete from table_keys where table_id = ${tableId}`);

const importRemoved = on(ImportAbandoned, ({ tableId }, { rows }) => {
  rows.run(tableRows, sql`delete from table_rows where table_id = ${tableId}`);
  removeKeys(tableId, rows);
});

export const tableProjections: Projection[] = [
  keep(Row, tableRows, { cached: false }),
  keep(Import, tableImports),
  {
    tables: [tableKeys],
    reactions: [
      keysKept(RowAppended, Artifact, "insert"),
      keysKept(RowImported, Import, "insert"),
      keysKept(RowUpdated, Artifact, "put"),
      keysKept(RowRestored, Artifact, "put"),
      keysRemoved,
      keysRetired,
      importRemoved,
      on(
        ArtifactDeleted,
        ({ artifactId, type }, { rows }) => type === "table" && removeKeys(artifactId, rows),
      ),
    ],
  },
];
