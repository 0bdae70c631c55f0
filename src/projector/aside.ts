import sql, { raw } from "sql-template-tag";
import { AdHoc } from "../../readmodels/ad-hoc.ts";
import type { Blobs, Db } from "../../readmodels/scope.ts";
import type { Table } from "../../readmodels/table.ts";
import type { Transactor } from "../db/database.ts";
import { ASIDE_SCHEMA, useViews } from "../db/schemas.ts";
import { asOne, type Step } from "../db/steps.ts";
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

/** Few, since the server that goes on serving shares the pool. */
const LANES = 2;

/** A second set of read models, filled from the log while the first goes on serving. */
export class Aside {
  position = 0;
  #db: Transactor;
  readonly #unindexed = new Set(model.tables);
  /** The page before the one that is being replayed. An entity that is not cached may be in it. */
  #storing: Promise<unknown> = Promise.resolve();
  readonly #entities = new Entities({
    query: (statement) => this.#storing.then(() => this.#inside((db) => db.query(statement))),
  });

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
    try {
      for (let page = await read(this.position); page.length > 0; page = await read(this.position)) {
        const { changes, states } = await replay(page, this.#entities);
        const steps = changes.steps(LANES);
        await this.#storing;
        await this.index(changes.searched);
        this.#entities.keep(states);
        this.#storing = this.#store(steps);
        this.#storing.catch(() => {});
        this.position = page.at(-1)?.commit.position ?? position;
        onProgress?.(this.position);
      }
    } finally {
      await this.#storing;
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
    const due = [...tables].filter((table) => this.#unindexed.delete(table));
    await this.#sideBySide(
      due.map((table) => async (inside) => {
        for (const statement of createIndexes(table)) await inside.query(raw(statement));
        if (this.position > 0) await inside.query(sql`analyze ${raw(table.name)}`);
      }),
    );
  }

  /**
   * Steps have an order to keep, but the statements of a lone one do not. A lane is given its whole share at once,
   * since this thread hands out nothing while it replays the next page. No mix of tables is prepared: a long log has
   * so many that they would leave no room for the statements of the server that it is rebuilt for.
   */
  #store(steps: Step[]): Promise<void> {
    const statements = steps.flat();
    if (steps.length > 1) {
      return this.#inside(async (inside) => {
        for (const statement of statements) await inside.query(statement);
      });
    }
    const shares = Array.from({ length: Math.min(LANES, statements.length) }, (_, lane) =>
      statements.filter((_, index) => index % LANES === lane),
    );
    return this.#sideBySide(shares.map((share) => (inside) => inside.query(new AdHoc(asOne(share)))));
  }

  /** Shares the jobs among a few connections. Even if one fails, none is left at work. */
  async #sideBySide(jobs: ((db: Transactor) => Promise<unknown>)[]): Promise<void> {
    const lane = async (inside: Transactor) => {
      for (let job = jobs.shift(); job; job = jobs.shift()) await job(inside);
    };
    const lanes = Array.from({ length: Math.min(jobs.length, LANES) }, () => this.#inside(lane));
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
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
