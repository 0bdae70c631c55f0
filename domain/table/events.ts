import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Uuid } from "../schema.ts";
import { Column } from "./column.ts";

export const TableDefined = event("table.defined", {
  structure: { tableId: Uuid, columns: Type.Array(Column), strict: Type.Boolean() },
});

export const ColumnsAdded = event("table.columns_added", {
  structure: { tableId: Uuid, columns: Type.Array(Column) },
});

const wholeRow = {
  structure: { tableId: Uuid, rowId: Uuid, sequence: Type.Integer() },
  content: { data: JsonObject },
};

export const RowAppended = event("table.row_appended", wholeRow);

/** `data` is the whole row as it now stands, not only what changed. */
export const RowUpdated = event("table.row_updated", wholeRow);

export const RowDeleted = event("table.row_deleted", { structure: { tableId: Uuid, rowId: Uuid } });

/** Only a row that has been deleted is redacted. */
export const RowRedacted = event("table.row_redacted", {
  structure: { tableId: Uuid, rowId: Uuid },
  content: { reason: Type.String() },
  erases: ({ tableId, rowId }) => [{ subject: `artifact:${tableId}`, part: `row:${rowId}` }],
});

export const ImportBegan = event("table.import_began", {
  structure: { tableId: Uuid, ownerId: Type.String(), columns: Type.Array(Column) },
});

export const RowImported = event("table.row_imported", wholeRow);

/** Follows the events that publish the table, in their commit. */
export const ImportFinished = event("table.import_finished", {
  structure: { tableId: Uuid, rowCount: Type.Integer() },
});

export const ImportAbandoned = event("table.import_abandoned", {
  structure: { tableId: Uuid },
  erases: ({ tableId }) => [{ subject: `artifact:${tableId}` }],
});
