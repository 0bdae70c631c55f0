import sql, { raw, type Sql } from "sql-template-tag";
import type { Db } from "../../../readmodels/scope.ts";

const MIB = 1024 * 1024;

/** The WAL is measured after this much traffic, where every request counts for a kilobyte at least. */
const LOOK_EVERY_BYTES = MIB;

const UPKEEP_AT_WAL_BYTES = 16 * MIB;

/** A smaller table is read whole at little cost, whatever the planner thinks of it. */
const WORTH_ANALYZING_BYTES = 256 * 1024;

/** Since the planner's statistics were last gathered. */
const HAS_DOUBLED = sql`pg_relation_size(pg_class.oid) > greatest(2 * relpages::bigint * 8192, ${WORTH_ANALYZING_BYTES})`;

/**
 * A vacuum reads all of a table's indexes, so a large table takes its turn less often: on average, after WAL of a
 * quarter of its size. Upkeep then costs the same in a store of any size. Drawing lots needs no count that a restart would lose.
 */
const HAS_ITS_TURN = sql`random() * pg_total_relation_size(pg_class.oid) < ${4 * UPKEEP_AT_WAL_BYTES}::bigint`;

/** PGlite has no background processes, so nothing else would ever vacuum it, analyze it or trim its WAL. */
export class Upkeep {
  #traffic = 0;
  #running: Promise<void> | undefined;
  #stopped = false;

  constructor(
    private readonly db: Db,
    private readonly onError: (error: unknown) => void,
  ) {}

  count(bytes: number): void {
    this.#traffic += bytes + 1024;
    if (this.#traffic < LOOK_EVERY_BYTES || this.#running || this.#stopped) return;
    this.#traffic = 0;
    this.#running = this.#tidy()
      .catch(this.onError)
      .finally(() => {
        this.#running = undefined;
      });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#running;
  }

  async #tidy(): Promise<void> {
    const [wal] = await this.db.query<{ due: boolean }>(sql`
      select pg_current_wal_insert_lsn() - redo_lsn > ${UPKEEP_AT_WAL_BYTES} as due from pg_control_checkpoint()`);
    // Closing the store is a checkpoint too, so one that is often restarted may never have that much WAL.
    if (!wal?.due) return this.#onTables(sql`analyze`, HAS_DOUBLED);
    await this.#onTables(sql`vacuum (analyze)`, sql`(${HAS_ITS_TURN} or ${HAS_DOUBLED})`);
    if (!this.#stopped) await this.db.query(sql`checkpoint`);
  }

  /** A statement for each table, so that other work gets its turn between them. */
  async #onTables(command: Sql, condition: Sql): Promise<void> {
    const due = await this.db.query<{ name: string }>(sql`
      select format('%I.%I', nspname, relname) as name
      from pg_class join pg_namespace on pg_namespace.oid = relnamespace
      where relkind = 'r' and nspname like 'riplog%' and ${condition}`);
    for (const { name } of due) {
      if (this.#stopped) return;
      // A rebuild may have dropped the table since it was listed.
      const [table] = await this.db.query<{ oid: string | null }>(sql`select to_regclass(${name}) as oid`);
      if (table?.oid) await this.db.query(sql`${command} ${raw(name)}`);
    }
  }
}
