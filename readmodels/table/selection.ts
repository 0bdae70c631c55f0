import sql, { empty, join, raw, type Sql } from "sql-template-tag";
import type { Artifact } from "../../domain/artifact/state.ts";
import { columnNamed } from "../../domain/table/column.ts";
import type { Row } from "../../domain/table/state.ts";
import { cellOf } from "../../domain/table/value.ts";
import { AdHoc, type WantedIndex } from "../ad-hoc.ts";
import type { Db } from "../scope.ts";
import { cellField, type Field, keyField, wantedIndex } from "./field.ts";
import { conditionOf, parseFilters, pinpoints } from "./filter.ts";
import { tableRows } from "./tables.ts";

export interface Criteria {
  filter?: Record<string, string>;
  sort_by?: string;
  sort_order?: "asc" | "desc";
}

const ROW_FIELDS = new Map([
  ["updatedAt", sql`updated_at`],
  ["id", sql`id`],
]);

/** Nothing for the order in which rows were added. A column hides the row's own field of the same name. */
function sortField(table: Artifact, name: string | undefined): Field | undefined {
  if (name === undefined) return undefined;
  if (!table.columns.some((column) => column.name === name)) {
    if (name === "createdAt") return undefined;
    const value = ROW_FIELDS.get(name);
    if (value) return { value, of: String, wants: wantedIndex(table, value) };
  }
  const column = columnNamed(table.columns, name, "sort_by");
  return column.unique ? keyField(column) : cellField(table, column);
}

/**
 * A table's live rows that meet some filters, in a total order: those with a value to sort by, and then those
 * without, with ties in the order in which they were added. Each of the two is a range of an index.
 */
export class Selection {
  readonly #sort: Field | undefined;
  readonly #descending: boolean;
  readonly #source: Sql;
  readonly #sequence: Sql;
  readonly #wants: WantedIndex[];

  constructor(
    private readonly db: Db,
    table: Artifact,
    { filter = {}, sort_by, sort_order }: Criteria = {},
  ) {
    this.#sort = sortField(table, sort_by);
    this.#descending = sort_order === "desc";
    const filters = parseFilters(table, filter);
    const keyed = this.#sort?.keys ?? filters.find(pinpoints)?.column;
    const parts = filters.map((each) => conditionOf(table, each, keyed));
    // Only live rows have keys. Naming the rows' table too would tempt the planner to walk all of it.
    const live = keyed
      ? sql`table_keys join table_rows on id = row_id where table_keys.table_id = ${table.id} and "column" = ${keyed.name}`
      : sql`table_rows where table_id = ${table.id} and not deleted`;
    this.#source = join([live, ...parts.map((part) => part.condition)], " and ");
    this.#sequence = keyed ? sql`table_keys.sequence` : sql`sequence`;
    this.#wants = keyed ? [] : [...(this.#sort?.wants ?? []), ...parts.flatMap((part) => part.wants)];
  }

  async count(range = empty): Promise<number> {
    const [counted] = await this.#query<{ count: number }>(
      sql`select count(*) from (select from ${this.#source} ${range}) as met`,
    );
    return counted?.count ?? 0;
  }

  /** The rows that follow `cursor`, or with `backward` those before it, nearest first. With no cursor, `offset` rows are passed over. */
  async beyond(cursor: Row | undefined, limit: number, backward = false, offset = 0): Promise<Row[]> {
    const [direction, past] =
      this.#descending === backward ? [raw("asc"), raw(">")] : [raw("desc"), raw("<")];
    const bySequence = sql`${this.#sequence} ${direction}`;
    const later = cursor ? sql`and ${this.#sequence} ${past} ${cursor.sequence}` : empty;
    if (!this.#sort) return this.#rows([sql`${later} order by ${bySequence}`], limit, offset);

    const { value } = this.#sort;
    const valued = (bound = empty) =>
      sql`and ${value} is not null ${bound} order by ${value} ${direction}, ${bySequence}`;
    // The value is null throughout, but naming it shows the planner that the index has this order.
    const blank = (bound = empty) =>
      sql`and ${value} is null ${bound} order by ${value} ${direction}, ${bySequence}`;
    if (!cursor) return this.#rows([valued(), blank()], limit, offset);
    const at = await this.#valueAt(cursor, this.#sort);
    if (at === null) return this.#rows(backward ? [blank(later), valued()] : [blank(later)], limit);
    const rest = valued(sql`and (${value}, ${this.#sequence}) ${past} (${at}, ${cursor.sequence})`);
    return this.#rows(backward ? [rest] : [rest, blank()], limit);
  }

  /** Every row, a page at a time. */
  async *pages(size: number): AsyncGenerator<Row[]> {
    for (let page = await this.beyond(undefined, size); page.length > 0; ) {
      yield page;
      page = page.length < size ? [] : await this.beyond(page.at(-1), size);
    }
  }

  async #valueAt({ id, data }: Row, { keys, of, value }: Field) {
    if (keys) return of(cellOf(data, keys.name));
    const [found] = await this.db.query<{ value: string | null }>(
      sql`select (${value})::text as value from table_rows where id = ${id}`,
    );
    return found?.value ?? null;
  }

  async #rows(ranges: Sql[], limit: number, offset = 0): Promise<Row[]> {
    const rows: Row[] = [];
    let ahead = offset;
    for (const range of ranges) {
      if (rows.length === limit) break;
      // Shown the limit, a planner that underrates a new table's size sorts all of it instead of walking an index.
      const most = sql`(select ${limit - rows.length}::integer)`;
      const passed = ahead > 0 ? sql`offset (select ${ahead}::bigint)` : empty;
      const wanted = sql`select ${tableRows.fields} from ${this.#source} ${range} limit ${most} ${passed}`;
      rows.push(...(await this.#query<Row>(wanted)));
      if (ahead > 0) ahead = rows.length > 0 ? 0 : ahead - (await this.count(range));
    }
    return rows;
  }

  /** However many statements a selection takes, it wishes for its indexes once. */
  #query<Found>(statement: Sql): Promise<Found[]> {
    return this.db.query(new AdHoc(statement, this.#wants.splice(0)));
  }
}
