import type { Artifact } from "../artifact/state.ts";
import { fieldName, invalid, refuse } from "../errors.ts";
import type { NewEvent } from "../event.ts";
import type { Mint } from "../mint.ts";
import type { JsonObject } from "../schema.ts";
import { assertWithin, jsonBytes, type Limits } from "../settings.ts";
import { assertColumnName, type Column, columnNamed, misfit, type Path } from "./column.ts";
import { ColumnsAdded, RowAppended, RowUpdated } from "./events.ts";
import type { Row } from "./state.ts";
import { cellOf, comparable, JOINT, keyOf, keysIn } from "./value.ts";

/** As much of a table as writing rows to it needs. */
export type Grid = Pick<Artifact, "id" | "columns" | "strict" | "lastRow">;

type Placed = Pick<Row, "id" | "sequence" | "data">;

/**
 * What a value should have been, or false when the table takes it. A strict table checks every type. Any other
 * checks only its unique columns, where a value that cannot be compared could be there twice.
 */
export const unfit = (column: Column, value: unknown, strict: boolean) =>
  (strict || (column.unique === true && comparable(column, value) === null)) && misfit(column, value);

/** One command's changes to a table's rows, each of which sees those before it. */
export class RowsDraft {
  readonly #columns: Map<string, Column>;
  readonly #added: Column[] = [];
  readonly #events: NewEvent[] = [];
  readonly #holders = new Map<string, Placed>();
  #lastRow: number;

  /** `stored` has every row of the table that holds a unique value which will be written. */
  constructor(
    private readonly table: Grid,
    stored: Placed[],
    private readonly around: { limits: Limits; mint: Mint },
  ) {
    this.#columns = new Map(table.columns.map((column) => [column.name, column]));
    this.#lastRow = table.lastRow;
    for (const row of stored)
      for (const { slot } of slotsIn(table.columns, row.data)) this.#holders.set(slot, row);
  }

  get events(): NewEvent[] {
    const grown = ColumnsAdded.of({ tableId: this.table.id, columns: this.#added });
    return this.#added.length > 0 ? [grown, ...this.#events] : this.#events;
  }

  /** Like the other changes, it answers the row's id. `path` is where `data` stood in the caller's input. */
  append(data: JsonObject, path: Path): string {
    this.#admit(data, path);
    this.#lastRow += 1;
    return this.#put(RowAppended, { id: this.around.mint.id(), sequence: this.#lastRow, data }, path);
  }

  update(row: Placed, data: JsonObject, path: Path): string {
    this.#admit(data, path);
    for (const { slot } of slotsIn(this.table.columns, row.data)) this.#holders.delete(slot);
    return this.#put(RowUpdated, { ...row, data: { ...row.data, ...data } }, path);
  }

  /** Updates the row that has the same value in a unique column, or else appends. */
  upsert(on: string, data: JsonObject, path: Path): string {
    const column = columnNamed(this.table.columns, on, "upsertOn");
    if (!column.unique) throw invalid("upsertOn", `names ${on}, which is not declared unique`);
    const value = cellOf(data, on);
    if (value === null) throw invalid([...path, on], "is required, as the column to upsert on");
    const key = keyOf(column, value);
    const holder = key !== null && this.#holders.get(slotOf(on, key));
    return holder ? this.update(holder, data, path) : this.append(data, path);
  }

  /** A strict table refuses an unknown key. Any other grows a text column for it. */
  #admit(data: JsonObject, path: Path): void {
    const { strict } = this.table;
    for (const [name, value] of Object.entries(data)) {
      const column = this.#columns.get(name);
      const expected = column && unfit(column, value, strict);
      if (expected) throw invalid([...path, name], `must be ${expected}`, "INVALID_VALUE");
      if (column) continue;
      if (strict) throw invalid([...path, name], "is not a column of this table", "UNKNOWN_COLUMN");
      assertColumnName(name, [...path, name]);
      const grown: Column = { name, type: "text" };
      this.#columns.set(name, grown);
      this.#added.push(grown);
      assertWithin(this.around.limits, "columns", this.#columns.size, "schema");
    }
  }

  #put(event: typeof RowAppended, row: Placed, path: Path): string {
    const { id, sequence, data } = row;
    assertWithin(this.around.limits, "rowBytes", jsonBytes(data), path);
    for (const { slot, column } of slotsIn(this.table.columns, data)) {
      if (this.#holders.has(slot)) {
        if (column.startsWith(JOINT))
          throw refuse("DUPLICATE_UNIQUE_VALUE", `${fieldName(path)} has the uniqueKey of another row.`);
        const message = `${fieldName([...path, column])} is unique, and another row has that value.`;
        throw refuse("DUPLICATE_UNIQUE_VALUE", message, { column });
      }
      this.#holders.set(slot, row);
    }
    this.#events.push(event.of({ tableId: this.table.id, rowId: id, sequence, data }));
    return id;
  }
}

const slotOf = (column: string, key: string) => `${column}\n${key}`;

/** The unique values that a row holds. */
export const slotsIn = (columns: Column[], data: JsonObject) =>
  keysIn(columns, data).flatMap(({ column, key }) =>
    key === null ? [] : [{ column, slot: slotOf(column, key) }],
  );

/** Answers a check that passes each row which repeats no unique value of the rows that it was shown before. */
export function uniqueness(columns: Column[]): (data: JsonObject) => boolean {
  const seen = new Set<string>();
  return (data) => slotsIn(columns, data).every(({ slot }) => !seen.has(slot) && seen.add(slot));
}
