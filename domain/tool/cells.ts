import type { DeclaredTool } from "../agent/manifest.ts";
import type { JsonObject } from "../schema.ts";
import { type Column, misfit } from "../table/column.ts";

export const tableOf = ({ binds, params }: DeclaredTool) => binds?.table ?? params?.table;

/**
 * Of all that a tool can say about its work, what a table has columns for. The manifest's author chose those, so
 * a cell that does not fit is left out, and never stands in the way of the record.
 */
export function fitted(offered: JsonObject, columns: Column[]): JsonObject {
  const cells = columns.flatMap((column) => {
    const value = Object.hasOwn(offered, column.name) ? offered[column.name] : undefined;
    const spelled = Array.isArray(value) && column.type === "text" ? value.join(", ") : value;
    return spelled === undefined || misfit(column, spelled) ? [] : [[column.name, spelled]];
  });
  return Object.fromEntries(cells);
}

/** A submitted row without the keys that name no column. */
export const declaredOnly = (row: JsonObject, columns: Column[]): JsonObject =>
  Object.fromEntries(
    columns.filter(({ name }) => Object.hasOwn(row, name)).map(({ name }) => [name, row[name]]),
  );

const IDENTIFYING = ["message_id", "url", "external_id", "id"];

/** What makes two submitted rows the same item: the first identifying key that it has, or else every cell. */
export function identityOf(row: JsonObject, columns: Column[]): unknown {
  const key = IDENTIFYING.find((name) => (row[name] ?? "") !== "");
  return key ? [key, row[key]] : declaredOnly(row, columns);
}
