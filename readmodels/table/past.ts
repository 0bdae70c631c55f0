import sql, { type Sql } from "sql-template-tag";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { Row } from "../../domain/table/state.ts";
import { AdHoc } from "../ad-hoc.ts";
import { asItStood } from "../history/at.ts";
import type { History } from "../history/history.ts";
import { lastPosition } from "../history/last-position.ts";
import { Recollection } from "../history/recollection.ts";
import type { Db, Scope } from "../scope.ts";
import { columnName } from "../table.ts";
import { pageOfRows, type RowQuery } from "./page.ts";
import { tableRows } from "./tables.ts";

const MOST_CHANGED_ROWS = 20_000;
const MOST_CHANGED_BYTES = 32 * 1024 * 1024;
const MOST_TRIES = 5;

const tooFarBack = () => invalid("at", "is too far back: too much of the table has changed since");

/** A page of a table's rows as they stood at a position: today's, but for those that have changed since. */
export async function pageOfRowsAt(present: Artifact, position: number, query: RowQuery, scope: Scope) {
  const { world, history } = scope;
  const past = await asItStood(Artifact, present, position, scope);
  // The keys of unique columns are today's, so every column is read from the rows themselves.
  const table = { ...past, columns: past.columns.map((column) => ({ ...column, unique: undefined })) };
  const changed = new ChangedRows(history, past, position);
  await changed.follow(world);
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const page = await pageOfRows(scope, table, query, withRowsOf(past, await changed.asTheyStood(), world));
    // A row that changed while the page was read may have been taken as it is now.
    if (!(await changed.follow(world))) return page;
  }
  throw refuse("UNAVAILABLE", "The table's rows are changing too fast for its past to be read.");
}

/** The rows of a table that have been changed or deleted since a position. */
class ChangedRows {
  readonly #ids = new Set<string>();
  readonly #subject: string;
  #followed: number;

  constructor(
    private readonly history: History,
    private readonly table: Artifact,
    private readonly position: number,
  ) {
    this.#subject = `artifact:${table.id}`;
    this.#followed = position;
  }

  /** Reads on to the end of the log, and says whether there are more. */
  async follow(db: Db): Promise<boolean> {
    const known = this.#ids.size;
    const span = { after: this.#followed, through: await lastPosition(db) };
    const changes = Row.transitions.filter(({ creates }) => !creates);
    for await (const { events } of this.history.on(this.#subject, span)) {
      for (const { type, data } of events.filter(({ data }) => data.tableId === this.table.id)) {
        for (const change of changes) if (change.type === type) this.#ids.add(change.id(data));
      }
      if (this.#ids.size > MOST_CHANGED_ROWS) throw tooFarBack();
    }
    this.#followed = span.through;
    return this.#ids.size > known;
  }

  async asTheyStood(): Promise<Row[]> {
    if (this.#ids.size === 0) return [];
    const rows = new Recollection(this.history, Row, this.#subject, (id) => this.#ids.has(id));
    return [...(await rows.advanceTo(this.position)).states.values()];
  }
}

/** A database in which `table_rows` holds the table's rows of that time, so that any selection runs unaltered. */
function withRowsOf(table: Artifact, changed: Row[], db: Db): Db {
  const fields = Object.keys(tableRows.columns) as (keyof Row)[];
  const stored = JSON.stringify(
    changed.map((row) => Object.fromEntries(fields.map((field) => [columnName(field), row[field]]))),
  );
  if (stored.length > MOST_CHANGED_BYTES) throw tooFarBack();
  const shadowed = (statement: Sql) => sql`
    with table_rows as (
      select * from table_rows
      where table_id = ${table.id} and sequence <= ${table.lastRow}
        and id not in (select unnest(${changed.map(({ id }) => id)}::uuid[]))
      union all
      select * from json_populate_recordset(null::table_rows, ${stored})
    ) ${statement}`;
  return { query: (statement) => db.query(new AdHoc(shadowed(statement))) };
}
