import sql, { raw } from "sql-template-tag";
import type { Blobs, Db } from "../../readmodels/scope.ts";
import type { Table } from "../../readmodels/table.ts";
import type { Transactor } from "../db/database.ts";
import { ASIDE_SCHEMA, useViews } from "../db/schemas.ts";
import { runSteps } from "../db/steps.ts";
import { readCommits } from "../log/commits.ts";
import { model } from "../model.ts";
import { Entities } from "../state/entities.ts";
import { takeStep } from "./backlog.ts";
import { replay } from "./replay.ts";
import { createIndexes, createTable } from "./statements.ts";

export interface ReplayOptions {
  /** The most commits in one batch. The rows that come out do not depend on it. */
  batchSize?: () => number;
  onProgress?(position: number): void;
}

/** A second set of read models, filled from the log while the first goes on serving. */
export class Aside {
  position = 0;
  #db: Transactor;
  readonly #unindexed = new Set(model.tables);
  readonly #entities = new Entities({ query: (statement) => this.#inside((db) => db.query(statement)) });

  private constructor(
    db: Transactor,
    private readonly options: ReplayOptions,
  ) {
    this.#db = db;
  }

  static async create(db: Transactor, options: ReplayOptions): Promise<Aside> {
    const aside = new Aside(db, options);
    await Aside.drop(db);
    await db.query(sql`create schema ${raw(ASIDE_SCHEMA)}`);
    await aside.#inside(async (inside) => {
      for (const table of model.tables) await inside.query(raw(createTable(table)));
    });
    return aside;
  }

  static async drop(db: Db): Promise<void> {
    await db.query(sql`drop schema if exists ${raw(ASIDE_SCHEMA)} cascade`);
  }

  /** Replays up to `position`. Given a transaction, it and all later work happen in that. */
  async advanceTo(position: number, db = this.#db): Promise<void> {
    this.#db = db;
    const { batchSize, onProgress } = this.options;
    const read = (after: number) => readCommits(db, { after, through: position, limit: batchSize?.() });
    let page = await read(this.position);
    for (let last = page.at(-1); last; last = page.at(-1)) {
      const { changes, states } = await replay(page, this.#entities);
      await this.index(changes.searched);
      const writing = this.#inside((inside) => runSteps(inside, changes.steps()));
      [page] = await Promise.all([read(last.commit.position), writing]);
      this.#entities.keep(states);
      this.position = last.commit.position;
      onProgress?.(this.position);
    }
  }

  /** Does all that the replay has deferred. It comes last, so content that was replaced is never read. */
  async clearBacklog(blobs: Blobs): Promise<void> {
    for (const deferral of model.deferrals) {
      await this.index(model.tables.filter(({ name }) => name === deferral.backlog.name));
      const anyLeft = sql`select from ${raw(deferral.backlog.name)} limit 1`;
      while ((await this.#inside((db) => db.query(anyLeft))).length > 0) {
        await this.#inside((db) => takeStep(deferral, db, blobs));
      }
    }
  }

  /** Indexes are built as late as can be, since building one is far quicker than keeping it up row by row. */
  async index(tables: Iterable<Table>): Promise<void> {
    for (const table of tables) {
      if (!this.#unindexed.delete(table)) continue;
      await this.#inside(async (inside) => {
        for (const statement of createIndexes(table)) await inside.query(raw(statement));
        if (this.position > 0) await inside.query(sql`analyze ${raw(table.name)}`);
      });
    }
  }

  #inside<Result>(work: (db: Transactor) => Promise<Result>): Promise<Result> {
    return this.#db.transaction(async (db) => {
      // What a crash loses here is made again; the commit that swaps it in is synchronous.
      await db.query(
        sql`select ${useViews(ASIDE_SCHEMA, "transaction")}, set_config('synchronous_commit', 'off', true)`,
      );
      return work(db);
    });
  }
}
