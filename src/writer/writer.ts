import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal, refuse } from "../../domain/errors.ts";
import type { Transactor } from "../db/database.ts";
import { commitsWithKeys } from "../log/commits.ts";
import { HeadMoved, readHead } from "../log/head.ts";
import { rethrowAsUnknown } from "../log/sql-log.ts";
import { catchUp } from "../store/recover.ts";
import type { Store } from "../store/store.ts";
import { Batch, CommitFirst } from "./batch.ts";

export interface Job<Outcome> {
  /** The idempotency key that `decide` will look for in `batch.spent`. */
  key?: string;
  /** Roughly how many bytes it adds to a batch. */
  weight?: number;
  /** Called again whenever a batch is thrown away, so it must change nothing but the batch. */
  decide(batch: Batch): Promise<Outcome>;
}

interface Queued extends Job<unknown> {
  resolve(outcome: unknown): void;
  reject(error: unknown): void;
}

const SMALL_BATCH = 16;
const MAX_JOBS = 256;
const MAX_WEIGHT = 4 * 1024 * 1024;
const MAX_CONFLICTS = 20;

/** Decides whatever is queued, one job after another, and commits it all at once. */
export class Writer {
  #queue: Queued[] = [];
  #draining: Promise<void> | undefined;

  constructor(private readonly store: Store) {}

  /** Resolves only once the job's batch is durable. */
  submit<Outcome>({ key, weight, decide }: Job<Outcome>): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ key, weight, decide, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  /** Resolves when nothing is queued. */
  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    // Requests that arrived together are still being read.
    await nextTurn();
    for (let answered = 0; this.#queue.length > 0; ) {
      // Taking half of all that is under way lets the database store one half while this thread serves the other.
      const half = Math.ceil((this.#queue.length + answered) / 2);
      const jobs = this.#queue.splice(0, Math.min(Math.max(half, SMALL_BATCH), MAX_JOBS));
      await this.#settle(jobs);
      answered = jobs.length;
    }
    this.#draining = undefined;
  }

  async #settle(jobs: Queued[]): Promise<void> {
    try {
      const outcomes = await this.#commit(jobs);
      this.#queue.unshift(...jobs.slice(outcomes.length));
      const answer = () => outcomes.forEach((outcome, index) => void jobs[index]?.resolve(outcome));
      // The next batch goes to the database first, so that it does not sit idle while answers are written.
      if (this.#queue.length > 0) setImmediate(answer);
      else answer();
    } catch (error) {
      // The store's refusal is the same for all. Too great a size, like a fault, is one job's and fails only it.
      const shared = error instanceof Refusal && error.code !== "PAYLOAD_TOO_LARGE";
      if (shared || jobs.length === 1) for (const job of jobs) job.reject(error);
      else for (const job of jobs) await this.#settle([job]);
    }
  }

  /** Answers the outcomes of as many of `jobs` as fitted in one batch. */
  async #commit(jobs: Queued[]): Promise<unknown[]> {
    const { db, present } = this.store;
    for (let conflicts = 0; conflicts <= MAX_CONFLICTS; conflicts += 1) {
      // The first try takes no lock ahead of its write. After losing a race it does, so that no node starves.
      const attempt =
        conflicts === 0 || db.exclusive ? this.#decideAndAppend(db, jobs) : this.#underLock(jobs);
      const done = attempt.then(({ batch, outcomes }) => {
        present.advance(batch.from, batch.to, batch.commits, batch.fold.states);
        return outcomes;
      });
      present.writing = done.catch(() => {});
      try {
        return await done;
      } catch (error) {
        if (!(await this.#lostRace(error))) throw error;
      }
    }
    throw refuse("UNAVAILABLE", "Other servers kept the log busy.");
  }

  /** A batch that was decided on a stale head can fail in any way, and is simply decided again. */
  async #lostRace(error: unknown): Promise<boolean> {
    if (error instanceof Refusal) return false;
    const { head } = this.store.present;
    await catchUp(this.store);
    return error instanceof HeadMoved || this.store.present.head !== head;
  }

  #underLock(jobs: Queued[]) {
    const { db, present } = this.store;
    const locked = db.transaction(async (inside) => {
      await present.adopt(present.head, await readHead(inside, { lock: true }));
      return this.#decideAndAppend(inside, jobs);
    });
    return locked.catch(rethrowAsUnknown);
  }

  async #decideAndAppend(db: Transactor, jobs: Queued[]) {
    const { log, present } = this.store;
    present.assertUsable();
    const batch = new Batch(present, db);
    const keys = jobs.flatMap((job) => job.key ?? []);
    for (const spent of keys.length > 0 ? await commitsWithKeys(db, keys) : []) {
      batch.spent.set(spent.commit.key ?? "", spent);
    }

    const outcomes: unknown[] = [];
    let weight = 0;
    for (const job of jobs) {
      try {
        outcomes.push(await job.decide(batch));
      } catch (error) {
        if (error instanceof CommitFirst) break;
        throw error;
      }
      weight += job.weight ?? 0;
      if (batch.full || weight > MAX_WEIGHT) break;
    }

    if (batch.commits.length > 0) await log.append(db, batch.toAppend());
    else if (!this.store.db.exclusive && (await readHead(db)).hash !== batch.from.hash) throw new HeadMoved();
    return { batch, outcomes };
  }
}
