import sql, { raw, type Sql } from "sql-template-tag";
import type { Db } from "../../../readmodels/scope.ts";

const MIB = 1024 * 1024;

/** The tables and the WAL are measured after this much traffic, where every request counts for a kilobyte at least. */
const LOOK_EVERY_BYTES = MIB;

/**
 * The WAL between two checkpoints: a quarter of the store, within bounds. After a checkpoint each page that changes
 * goes into the WAL whole, and a larger store has more such pages. At a fixed distance they alone would bring the next one on.
 */
const CHECKPOINT_BYTES = sql`(
  select least(greatest(sum(relpages) * 8192 / 4, ${16 * MIB}), ${256 * MIB}) from pg_class)`;

// These go by Postgres's own counts, since asking PGlite for the size of every file takes a third of a second.

/** Since the planner's statistics were last gathered. A small table is read whole at little cost, whatever they say. */
const HAS_DOUBLED = sql`pg_stat_get_live_tuples(oid) > greatest(2 * reltuples, 1000)`;

const HAS_MANY_DEAD_ROWS = sql`pg_stat_get_dead_tuples(oid) > 2000 + reltuples / 5`;

/**
 * A table that has changed is vacuumed at a checkpoint. That reads all of its indexes, so a very large one takes its turn,
 * on average, after WAL of half its size. One that never changes has to be frozen before its transaction ids wrap around.
 */
const HAS_ITS_TURN = sql`(age(relfrozenxid) > 200000000
  or pg_stat_get_mod_since_analyze(oid) > 0 and random() * relpages * 8192 < 2 * ${CHECKPOINT_BYTES})`;

const VACUUM = sql`vacuum (analyze)`;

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
    this.#running = this.tidy()
      .catch(this.onError)
      .finally(() => {
        this.#running = undefined;
      });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#running;
  }

  async tidy(): Promise<void> {
    await this.db.query(sql`select pg_stat_force_next_flush()`);
    await this.#onTables(VACUUM, HAS_MANY_DEAD_ROWS);
    await this.#onTables(sql`analyze`, HAS_DOUBLED);
    const [wal] = await this.db.query<{ due: boolean }>(sql`
      select pg_current_wal_insert_lsn() - redo_lsn > ${CHECKPOINT_BYTES} as due from pg_control_checkpoint()`);
    if (!wal?.due) return;
    await this.#onTables(VACUUM, HAS_ITS_TURN);
    if (!this.#stopped) await this.db.query(sql`checkpoint`);
  }

  /** A statement for each table, so that other work gets its turn between them. */
  async #onTables(command: Sql, condition: Sql): Promise<void> {
    const due = await this.db.query<{ name: string }>(sql`
      select format('%s.%I', relnamespace::regnamespace, relname) as name
      from pg_class where relkind = 'r' and ${condition}`);
    for (const { name } of due) {
      if (this.#stopped) return;
      // A rebuild may have dropped the table since it was listed.
      const [table] = await this.db.query<{ oid: string | null }>(sql`select to_regclass(${name}) as oid`);
      if (table?.oid) await this.db.query(sql`${command} ${raw(name)}`);
    }
  }
}
