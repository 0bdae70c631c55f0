import type { Import, Row } from "../../domain/table/state.ts";
import { table } from "../table.ts";

export const tableRows = table<Row>("table_rows", {
  columns: {
    id: "uuid",
    tableId: "uuid",
    sequence: "bigint",
    data: "jsonb",
    instants: "jsonb",
    deleted: "boolean",
    redacted: "boolean",
    revision: "integer",
    createdBy: "text",
    editedBy: "text",
    byPerson: "boolean",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(table_id, deleted, sequence)"],
});

/** A live row's place in the order of one of its table's unique columns. */
interface Key {
  rowId: string;
  column: string;
  tableId: string;
  key: string | null;
  sequence: number;
}

export const tableKeys = table<Key>("table_keys", {
  columns: { rowId: "uuid", column: "text", tableId: "uuid", key: "text", sequence: "bigint" },
  key: ["rowId", "column"],
  indexes: ['(table_id, "column", key, sequence)'],
});

export const tableImports = table<Import>("table_imports", {
  columns: { id: "uuid", ownerId: "text", columns: "json", rowCount: "bigint", updatedAt: "timestamptz" },
  key: ["id"],
});
