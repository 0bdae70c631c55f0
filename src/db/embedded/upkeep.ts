import sql, { raw } from "sql-template-tag";
import type { Db } from "../../../readmodels/scope.ts";

const MIB = 1024 * 1024;

/** The WAL is measured after this much traffic, where every request counts for a kilobyte at least. */
const LOOK_EVERY_BYTES = MIB;

const UPKEEP_AT_WAL_BYTES = 16 * MIB;

/** PGlite has no background processes, so nothing else would ever vacuum it or trim its WAL. */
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

  /** A statement for each table, so that other work gets its turn between them. */
  async #tidy(): Promise<void> {
    const due = await this.db.query<{ name: string }>(sql`
      select format('%I.%I', schemaname, tablename) as name from pg_tables
      where schemaname like 'riplog%'
        and (select pg_current_wal_insert_lsn() - redo_lsn from pg_control_checkpoint()) > ${UPKEEP_AT_WAL_BYTES}`);
    for (const { name } of due) {
      if (this.#stopped) return;
      // A rebuild may have dropped the table since it was listed.
      const [table] = await this.db.query<{ oid: string | null }>(sql`select to_regclass(${name}) as oid`);
      if (table?.oid) await this.db.query(sql`vacuum (analyze) ${raw(name)}`);
    }
    if (due.length > 0) await this.db.query(sql`checkpoint`);
  }
}
