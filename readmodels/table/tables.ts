import type { Row } from "../../domain/table/state.ts";
import { table } from "../table.ts";

export const tableRows = table<Row>("table_rows", {
  columns: {
    id: "uuid",
    tableId: "uuid",
    sequence: "bigint",
    data: "jsonb",
    revision: "integer",
    createdBy: "text",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(table_id, sequence)"],
});
