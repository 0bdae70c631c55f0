import { setImmediate as nextTurn } from "node:timers/promises";
import type { Store } from "../store/store.ts";
import type { Base } from "./batch.ts";
import { Queue } from "./queue.ts";
import { type Job, Round } from "./round.ts";
import { type Queued, settle } from "./settle.ts";

/** The round that the database is working on. */
interface Storing extends Base {
  size: number;
  /** Its first try has not ended yet. */
  busy: boolean;
  /** Resolves when all of its jobs have their answers, however many tries that took. */
  settled: Promise<void>;
}

const SMALL_BATCH = 16;
const MAX_BATCH = 256;

/**
 * Decides whatever is queued, one job after another, and commits it all at once. While one batch is being
 * stored, the next is decided on top of it, and is thrown away should that one fail.
 */
export class Writer {
  readonly queue = new Queue();
  #draining: Promise<void> | undefined;
  #wake = () => {};

  constructor(private readonly store: Store) {}

  /** Resolves only once the job's batch is durable. */
  submit<Outcome>(job: Job<Outcome>): Promise<Outcome> {
    let answered = () => {};
    return new Promise<Outcome>((resolve, reject) => {
      answered = this.queue.add({ ...job, resolve, reject });
      this.#wake();
      this.#draining ??= this.#drain();
    }).finally(answered);
  }

  /** Resolves when nothing is queued. */
  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    const { store } = this;
    // Requests that arrived together are still being read.
    await nextTurn();
    let storing: Storing | undefined;
    while (storing || this.queue.jobs.length > 0) {
      const base = storing;
      const round = new Round<Queued>(store, store.db, base);
      if (!base?.batch.hidesEntities) await this.#gather(round, base);
      await base?.settled;
      const stale = base && store.present.head.hash !== round.batch.from.hash;
      if (stale) this.queue.jobs.unshift(...round.jobs);
      storing = stale || round.jobs.length === 0 ? undefined : this.#store(round);
    }
    this.#draining = undefined;
  }

  /** Takes jobs as they come, for as long as the database is busy anyway. */
  async #gather(round: Round<Queued>, base: Storing | undefined): Promise<void> {
    for (;;) {
      // With half of all that is under way in each batch, the database stores one while this thread serves the other.
      const half = Math.ceil(((base?.size ?? 0) + round.jobs.length + this.queue.jobs.length) / 2);
      await round.take(this.queue.jobs, Math.min(Math.max(half, SMALL_BATCH), MAX_BATCH) - round.jobs.length);
      if (!base?.busy || round.closed) return;
      await new Promise<void>((wake) => {
        this.#wake = wake;
      });
      if (base.busy) await nextTurn();
    }
  }

  #store(round: Round<Queued>): Storing {
    const first = round.append().then(() => round);
    const end = () => {
      storing.busy = false;
      this.#wake();
    };
    const settled = settle(this.store, round.jobs, first);
    const storing = {
      batch: round.batch,
      size: round.jobs.length,
      busy: true,
      tried: first.then(end, end),
      settled,
    };
    return storing;
  }
}
