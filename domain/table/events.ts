import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Uuid } from "../schema.ts";
import { Column } from "./column.ts";

export const TableDefined = event("table.defined", {
  structure: { tableId: Uuid, columns: Type.Array(Column), strict: Type.Boolean() },
});

export const ColumnsAdded = event("table.columns_added", {
  structure: { tableId: Uuid, columns: Type.Array(Column) },
});

/** Only an undo removes a column, and only one in which no row has a cell. */
export const ColumnRemoved = event("table.column_removed", {
  structure: { tableId: Uuid, name: Type.String() },
});

const wholeRow = {
  structure: { tableId: Uuid, rowId: Uuid, sequence: Type.Integer() },
  content: { data: JsonObject },
};

export const RowAppended = event("table.row_appended", wholeRow);

/** `data` is the whole row as it now stands, not only what changed. */
export const RowUpdated = event("table.row_updated", wholeRow);

export const RowDeleted = event("table.row_deleted", { structure: { tableId: Uuid, rowId: Uuid } });

/** An undo has put a row back as it was, and in the name of whoever had written it. */
export const RowRestored = event("table.row_restored", {
  ...wholeRow,
  structure: {
    ...wholeRow.structure,
    wasDeleted: Type.Boolean(),
    editedBy: Nullable(Type.String()),
    byPerson: Type.Boolean(),
  },
});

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
