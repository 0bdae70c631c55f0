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

export const RowAppended = event("table.row_appended", {
  structure: { tableId: Uuid, rowId: Uuid, sequence: Type.Integer() },
  content: { data: JsonObject },
});
