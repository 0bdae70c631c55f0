import type { Transactor } from "../db/database.ts";
import { commitsWithKeys } from "../log/commits.ts";
import type { Append } from "../log/event-log.ts";
import { HeadMoved, readHead } from "../log/head.ts";
import type { Store } from "../store/store.ts";
import { type Base, Batch, CommitFirst } from "./batch.ts";

export interface Job<Outcome = unknown> {
  /** The idempotency key that `decide` will look for in `batch.spent`. */
  key?: string;
  /** Whose turns it takes. The server's own jobs have none. */
  caller?: string;
  /** Roughly how many bytes it adds to a batch. */
  weight?: number;
  /** Called again whenever a batch is thrown away, so it must change nothing but the batch. */
  decide(batch: Batch): Promise<Outcome>;
}

export const MAX_WEIGHT = 4 * 1024 * 1024;

/** One try at deciding some jobs into a batch and storing it. */
export class Round<Each extends Job> {
  readonly batch: Batch;
  readonly jobs: Each[] = [];
  /** One for each job. None holds until `append` has succeeded. */
  readonly outcomes: unknown[] = [];
  /** It can take no more jobs. */
  closed = false;
  #weight = 0;
  #fault: { error: unknown } | undefined;
  #append: Append | undefined;

  constructor(
    private readonly store: Store,
    private readonly db: Transactor,
    base?: Base,
  ) {
    this.batch = new Batch(store.present, db, base);
  }

  /** Takes up to `most` jobs from the front of `queue`, and decides them. A fault is kept for `append` to throw. */
  async take(queue: Each[], most: number): Promise<void> {
    this.jobs.push(...queue.splice(0, most));
    try {
      await this.#decide(this.jobs.slice(this.outcomes.length));
      queue.unshift(...this.jobs.splice(this.outcomes.length));
      if (this.closed) this.#append = this.batch.toAppend();
    } catch (error) {
      this.#fault = { error };
      this.closed = true;
    }
  }

  async append(): Promise<void> {
    const { batch, db, store } = this;
    if (this.#fault) throw this.#fault.error;
    if (batch.commits.length > 0) await store.log.append(db, this.#append ?? batch.toAppend());
    else if (!store.db.exclusive && (await readHead(db)).hash !== batch.from.hash) throw new HeadMoved();
  }

  async #decide(jobs: Each[]): Promise<void> {
    const { batch } = this;
    this.store.present.assertUsable();
    const keys = jobs.flatMap((job) => job.key ?? []);
    if (keys.length > 0) batch.noteSpent(await commitsWithKeys(this.db, keys));
    for (const job of jobs) {
      try {
        this.outcomes.push(await job.decide(batch));
        this.#weight += job.weight ?? 0;
        this.closed = batch.full || this.#weight > MAX_WEIGHT;
      } catch (error) {
        if (!(error instanceof CommitFirst)) throw error;
        this.closed = true;
      }
      if (this.closed) return;
    }
  }
}
