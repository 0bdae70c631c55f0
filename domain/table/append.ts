import type { Artifact } from "../artifact/state.ts";
import { invalid } from "../errors.ts";
import type { Mint } from "../mint.ts";
import type { JsonObject } from "../schema.ts";
import { assertWithin, jsonBytes, type Limits } from "../settings.ts";
import { assertColumnName, type Column, misfit } from "./column.ts";
import { ColumnsAdded, RowAppended } from "./events.ts";

/**
 * A strict table refuses unknown columns and values of the wrong type. Any other table grows a text
 * column for each new key. `pathOf` says where a row stood in the caller's input.
 */
export function appendRows(
  table: Artifact,
  rows: JsonObject[],
  { limits, mint, pathOf }: { limits: Limits; mint: Mint; pathOf(index: number): (string | number)[] },
) {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const added: Column[] = [];
  rows.forEach((row, index) => {
    assertWithin(limits, "rowBytes", jsonBytes(row), pathOf(index));
    for (const [name, value] of Object.entries(row)) {
      const column = columns.get(name);
      if (table.strict) {
        assertFits(column, value, [...pathOf(index), name]);
      } else if (!column) {
        assertColumnName(name, [...pathOf(index), name]);
        const grown: Column = { name, type: "text" };
        columns.set(name, grown);
        added.push(grown);
        assertWithin(limits, "columns", columns.size, "schema");
      }
    }
  });

  const tableId = table.id;
  const appended = rows.map((data, index) => ({
    tableId,
    rowId: mint.id(),
    sequence: table.lastRow + index + 1,
    data,
  }));
  return {
    rowIds: appended.map((row) => row.rowId),
    events: [
      ...(added.length > 0 ? [ColumnsAdded.of({ tableId, columns: added })] : []),
      ...appended.map(RowAppended.of),
    ],
  };
}

function assertFits(column: Column | undefined, value: unknown, path: (string | number)[]): void {
  if (!column) throw invalid(path, "is not a column of this table", "UNKNOWN_COLUMN");
  const expected = misfit(column, value);
  if (expected) throw invalid(path, `must be ${expected}`, "INVALID_VALUE");
}
