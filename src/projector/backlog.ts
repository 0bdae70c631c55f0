import sql, { raw } from "sql-template-tag";
import type { Deferral } from "../../projections/projection.ts";
import type { Blobs, Db } from "../../readmodels/scope.ts";
import type { Transactor } from "../db/database.ts";
import { runSteps } from "../db/steps.ts";
import type { Link } from "../log/chain.ts";
import { model } from "../model.ts";
import { Changes } from "./changes.ts";

const RETRY_MS = 5000;

/** Keeps every node from taking a step on the live read models, until the transaction ends. */
export const holdBacklog = (db: Db) =>
  db.query(sql`select pg_advisory_xact_lock(hashtext('riplog_backlog'))`);

/** Takes one step of deferred work, in the transaction that it is given. */
export async function takeStep({ step }: Deferral, db: Transactor, blobs: Blobs): Promise<void> {
  const rows = new Changes();
  await step({ db, blobs, rows });
  await runSteps(db, rows.steps());
}

interface Waiter {
  done: Promise<void>;
  settle(error?: unknown): void;
}

/**
 * Does the work that projections defer, in short transactions beside the writer. All that it knows is in the
 * backlog tables, so any node can take the next step, and a crash loses one at most.
 */
export class Backlog {
  /** By the position of a commit that has deferred work. One that has failed stays until the work is done. */
  readonly #waiters = new Map<number, Waiter>();
  #working: Promise<void> | undefined;
  #again = false;
  #stopped = false;
  #retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly db: Transactor,
    private readonly blobs: Blobs,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Takes up whatever was left when a node stopped. */
  resume(): void {
    this.#again = true;
    if (!this.#stopped) this.#working ??= this.#work();
  }

  /** Starts on what these commits have deferred. */
  notice(links: Link[] | undefined): void {
    if (!links) this.resume();
    for (const { commit } of links ?? []) {
      if (commit.events.some(({ type }) => model.event(type).defers)) this.#await(commit.position);
    }
  }

  /** Settles once the work that a commit deferred is done. One that deferred none costs nothing. */
  doneWith(position: number): Promise<void> | undefined {
    return this.#waiters.get(position)?.done;
  }

  /** The same for a commit that may be from before this node started. */
  finish(position: number): Promise<void> {
    return this.doneWith(position) ?? this.#await(position);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#working;
    clearTimeout(this.#retry);
  }

  #await(position: number): Promise<void> {
    let settle: Waiter["settle"] = () => {};
    const done = new Promise<void>((resolve, reject) => {
      settle = (error) => {
        if (error) return reject(error);
        this.#waiters.delete(position);
        resolve();
      };
    });
    // Nobody here waits for another node's commit.
    done.catch(() => {});
    this.#waiters.set(position, { done, settle });
    this.resume();
    return done;
  }

  async #work(): Promise<void> {
    try {
      while (this.#again && !this.#stopped) {
        this.#again = false;
        const waiting = [...this.#waiters];
        const left = await this.#stepEach();
        for (const [position, { settle }] of waiting) if (!left.has(position)) settle();
        if (left.size > 0) this.#again = true;
      }
    } catch (error) {
      this.onError(error);
      for (const { settle } of this.#waiters.values()) settle(error);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.resume(), RETRY_MS).unref();
    }
    this.#working = undefined;
  }

  /** Answers the positions of the commits that still have work left. */
  #stepEach(): Promise<Set<number>> {
    return this.db.transaction(async (db) => {
      await holdBacklog(db);
      const left = new Set<number>();
      for (const deferral of model.deferrals) {
        await takeStep(deferral, db, this.blobs);
        const rows = await db.query<{ position: number }>(
          sql`select position from ${raw(deferral.backlog.name)}`,
        );
        for (const { position } of rows) left.add(position);
      }
      return left;
    });
  }
}
