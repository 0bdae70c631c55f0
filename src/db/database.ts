import pg from "pg";
import sql, { raw, type Sql } from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import { AdHoc } from "../../readmodels/ad-hoc.ts";
import type { Db } from "../../readmodels/scope.ts";
import { useViews, VIEWS_SCHEMA } from "./schemas.ts";
import { WantedIndexes } from "./wanted-indexes.ts";

export interface Transactor extends Db {
  /** Inside a transaction, the work simply joins it. */
  transaction<Result>(work: (db: Transactor) => Promise<Result>): Promise<Result>;
}

const { INT8, TIMESTAMPTZ } = pg.types.builtins;
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
// The session gives `2027-01-02 03:04:05.6+00`. Going through a `Date` would take a tenth of a page's whole read.
types.setTypeParser(
  TIMESTAMPTZ,
  (text) => `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, -3).padEnd(3, "0").slice(0, 3)}Z`,
);

/**
 * A node that stalls while it holds the head's lock loses it after the idle time-out. Compiling and memoizing are
 * off because both pay up front for the rows that a query might read, where ours stop after a page.
 */
const SESSION = sql`
  select ${useViews(VIEWS_SCHEMA, "session")},
    set_config('timezone', 'UTC', false),
    set_config('datestyle', 'ISO', false),
    set_config('jit', 'off', false),
    set_config('enable_memoize', 'off', false),
    (select set_config(name, 'lz4', false) from pg_settings
      where name = 'default_toast_compression' and 'lz4' = any(enumvals)),
    set_config('idle_in_transaction_session_timeout', '30s', false),
    case current_setting('synchronous_commit') when 'off' then set_config('synchronous_commit', 'on', false) end`;

/** Statements past this many distinct ones are not prepared, which bounds each connection's memory. */
const MAX_PREPARED = 500;

const DISK_FULL = "53100";

/** Postgres, or PGlite behind the same driver. */
export class Database implements Transactor {
  readonly #pool: pg.Pool;
  readonly #names = new Map<string, string>();
  readonly #locks = new Set<string>();
  #diskWasFull = false;

  /** No other process can reach the database. */
  readonly exclusive: boolean;
  readonly wantedIndexes: WantedIndexes = new WantedIndexes(this);

  constructor(
    config: pg.PoolConfig,
    private readonly embedded?: { beforeClose(): Promise<void>; afterClose(): Promise<void> },
  ) {
    this.exclusive = embedded !== undefined;
    this.#pool = new pg.Pool({
      ...config,
      types,
      onConnect(client) {
        // The query in flight fails with the same error; unheard, the event would end the process.
        client.on("error", () => {});
        return client.query(SESSION.text, SESSION.values);
      },
    });
    // The pool has already discarded the idle connection that failed.
    this.#pool.on("error", () => {});
  }

  async query<Row>(statement: Sql): Promise<Row[]> {
    const client = await this.#connect();
    try {
      return await this.#run(client, statement);
    } finally {
      client.release();
      if (statement instanceof AdHoc) for (const index of statement.wants) this.wantedIndexes.note(index);
    }
  }

  async transaction<Result>(work: (db: Transactor) => Promise<Result>): Promise<Result> {
    const client = await this.#connect();
    const inside: Transactor = {
      query: (statement) => this.#run(client, statement),
      transaction: (joined) => joined(inside),
    };
    try {
      await inside.query(raw("begin"));
      const result = await work(inside);
      await inside.query(raw("commit"));
      client.release();
      return result;
    } catch (error) {
      await client.query("rollback").then(() => client.release(), client.release);
      throw error;
    }
  }

  /** Refuses while the disk that a statement has found full still has no room for a table of a megabyte. */
  async assertRoom(): Promise<void> {
    if (!this.#diskWasFull) return;
    // Not a temporary table, which takes a right of its own and may be on another disk. Nor a logged one: Postgres stops
    // when its WAL does not fit.
    await this.transaction(async (db) => {
      await db.query(sql`create unlogged table room as select generate_series(1, 30000)`);
      await db.query(sql`drop table room`);
    });
    this.#diskWasFull = false;
  }

  /** Takes a lock that every process on the database sees. Answers its release, or nothing if it is taken. */
  async tryLock(name: string): Promise<(() => unknown) | undefined> {
    if (this.exclusive) {
      if (this.#locks.has(name)) return undefined;
      this.#locks.add(name);
      return () => this.#locks.delete(name);
    }
    const client = await this.#connect();
    const lock = sql`select pg_try_advisory_lock(hashtext(${name})) as taken`;
    const release = () =>
      client.query("select pg_advisory_unlock_all()").then(() => client.release(), client.release);
    const [row] = await this.#run<{ taken: boolean }>(client, lock).catch((error) => {
      release();
      throw error;
    });
    return row?.taken ? release : void release();
  }

  async close(): Promise<void> {
    await this.wantedIndexes.idle();
    await this.embedded?.beforeClose();
    await this.#pool.end();
    await this.embedded?.afterClose();
  }

  async #connect(): Promise<pg.PoolClient> {
    try {
      return await this.#pool.connect();
    } catch (error) {
      throw unavailable(error);
    }
  }

  async #run<Row>(client: pg.PoolClient, statement: Sql): Promise<Row[]> {
    const { text, values } = statement;
    const name = values.length === 0 || statement instanceof AdHoc ? undefined : this.#nameOf(text);
    try {
      return (await client.query({ text, values, name })).rows;
    } catch (error) {
      this.#diskWasFull ||= error instanceof pg.DatabaseError && error.code === DISK_FULL;
      throw isStatementError(error) ? error : unavailable(error);
    }
  }

  #nameOf(text: string): string | undefined {
    const known = this.#names.get(text);
    if (known || this.#names.size >= MAX_PREPARED) return known;
    const name = `rip${this.#names.size}`;
    this.#names.set(text, name);
    return name;
  }
}

/** The statement itself was at fault: not the connection, the disk, or a server that is read-only or stopping. */
const isStatementError = (error: unknown) =>
  error instanceof pg.DatabaseError && !/^(08|53|57|58|25006|25P03)/.test(error.code ?? "");

function unavailable(cause: unknown) {
  const { message, code } = cause as NodeJS.ErrnoException;
  return Object.assign(refuse("UNAVAILABLE", `The database is unavailable: ${message || code}.`), { cause });
}

export const openPostgres = (connectionString: string) =>
  new Database({
    connectionString,
    application_name: "riplog",
    max: 10,
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 0,
    keepAlive: true,
    // The system's own is two hours, for which a query to a machine that has vanished would hold up every write.
    keepAliveInitialDelayMillis: 10_000,
  });
