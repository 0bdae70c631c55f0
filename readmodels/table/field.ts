import sql, { raw, type Sql } from "sql-template-tag";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { Column } from "../../domain/table/column.ts";
import { comparable, DECIMAL, keyOf, ORDERED_LENGTH } from "../../domain/table/value.ts";
import type { WantedIndex } from "../ad-hoc.ts";

/** Something that rows are compared by. Its value is null where a row has none that its type can compare. */
export interface Field {
  value: Sql;
  /** What `value` is for a cell that holds `cell`. */
  of(cell: unknown): number | string | null;
  /** Given when `value` is in a unique column's keys, and not in the row itself. */
  keys?: Column;
  wants: WantedIndex[];
}

/** A smaller table is read whole in a few milliseconds. */
const WORTH_AN_INDEX_ROWS = 5000;

export const cellText = ({ name }: Column) => sql`(data ->> ${name}::text) collate "C"`;

/** No cast here can fail, whatever a table that is not strict has let in. */
function cellValue(column: Column): Sql {
  const text = cellText(column);
  switch (column.type) {
    case "number":
      return sql`case when jsonb_typeof(data -> ${column.name}::text) = 'number' or ${text} ~ ${DECIMAL.source}::text
        then (data ->> ${column.name}::text)::numeric end`;
    case "date":
      return sql`(instants -> ${column.name}::text)::bigint`;
    case "boolean":
      return sql`case when ${text} in ('true', 'false') then ${text} end`;
    default:
      return sql`left(${text}, ${raw(`${ORDERED_LENGTH}`)})`;
  }
}

export const wantedIndex = ({ id, rowCount }: Artifact, value: Sql): WantedIndex[] =>
  rowCount < WORTH_AN_INDEX_ROWS
    ? []
    : [
        {
          table: "table_rows",
          definition: sql`((${value}), sequence) where table_id = ${id} and not deleted`,
        },
      ];

export function cellField(table: Artifact, column: Column): Field {
  const value = cellValue(column);
  return { value, of: (cell) => comparable(column, cell), wants: wantedIndex(table, value) };
}

export const keyField = (column: Column): Field => ({
  value: sql`table_keys.key`,
  of: (cell) => keyOf(column, cell),
  keys: column,
  wants: [],
});
