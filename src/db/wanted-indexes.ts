import { LRUCache } from "lru-cache";
import pg from "pg";
import sql, { raw } from "sql-template-tag";
import { digest } from "../../domain/mint.ts";
import type { WantedIndex } from "../../readmodels/ad-hoc.ts";
import type { Db } from "../../readmodels/scope.ts";
import { VIEWS_SCHEMA } from "./schemas.ts";

const PREFIX = "wanted_";

const BUILD_AT_WISHES = 3;

/** A rebuild drops these indexes with the read models, so one that is still wanted is looked for again. */
const LOOK_EVERY_WISHES = 10;

/** Every write to a table consults all of its indexes. Past this many, the oldest go. */
const MAX_INDEXES = 32;

/** Builds, one at a time and behind the reads that asked, the indexes that keep being wanted. */
export class WantedIndexes {
  readonly #wishes = new LRUCache<string, number>({ max: 1000 });
  #building = Promise.resolve();

  constructor(private readonly db: Db & { exclusive: boolean }) {}

  note({ table, definition: { strings, values } }: WantedIndex): void {
    // DDL takes no parameters.
    const literals = values.map((value) => pg.escapeLiteral(`${value}`));
    const target = `${table} ${String.raw({ raw: strings }, ...literals)}`;
    const name = PREFIX + digest(target).slice(0, 32);
    const wishes = (this.#wishes.get(name) ?? 0) + 1;
    this.#wishes.set(name, wishes);
    if (wishes % LOOK_EVERY_WISHES !== BUILD_AT_WISHES) return;
    // A build can lose to another node's or to a rebuild. Reads are right without it, and it is tried again.
    this.#building = this.#building.then(() => this.#build(name, target)).catch(() => {});
  }

  idle(): Promise<void> {
    return this.#building;
  }

  async #build(name: string, target: string): Promise<void> {
    const newestFirst = await this.db.query<{ name: string; valid: boolean }>(sql`
      select relname as name, indisvalid as valid from pg_index join pg_class on pg_class.oid = indexrelid
      where relnamespace = to_regnamespace(${VIEWS_SCHEMA}) and starts_with(relname, ${PREFIX})
      order by indexrelid desc`);
    if (newestFirst.some((index) => index.name === name && index.valid)) return;
    const how = this.db.exclusive ? "" : "concurrently";
    for (const old of [name, ...newestFirst.slice(MAX_INDEXES - 1).map((index) => index.name)]) {
      await this.db.query(raw(`drop index ${how} if exists ${old}`));
    }
    await this.db.query(raw(`create index ${how} ${name} on ${target}`));
  }
}
