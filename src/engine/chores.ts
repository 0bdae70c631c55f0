import type { Logger } from "pino";
import type { Chore, ChoreControl } from "../../commands/chore.ts";
import type { Working } from "../../commands/operation.ts";
import type { Link } from "../log/chain.ts";
import type { Present } from "../state/present.ts";
import type { Waiters } from "./waiters.ts";

const RETRY_MS = 5000;

/** Waking at least this often bounds the harm of a clock that has been changed. */
const LONGEST_SLEEP_MS = 3_600_000;

interface Runner {
  chore: Chore;
  running?: Promise<void>;
  again?: boolean;
  timer?: NodeJS.Timeout;
  putOff?: NodeJS.Timeout;
  unsubscribe?(): void;
}

/** Runs each chore whenever it has cause to, and never twice at once. */
export class Chores {
  readonly #runners: Runner[];
  readonly #aside = new Set<Promise<unknown>>();
  readonly #stopping = new AbortController();

  constructor(
    chores: Chore[],
    private readonly present: Present,
    private readonly waiters: Waiters,
    private readonly scope: () => Working,
    private readonly logger: Pick<Logger, "error">,
  ) {
    this.#runners = chores.map((chore) => ({ chore }));
    present.on("commits", (links) => this.#notice(links));
  }

  /** Runs every chore now, and resolves when all have done what was due. */
  async runAll(): Promise<void> {
    await Promise.all(this.#runners.map((runner) => this.#wake(runner)));
    await Promise.all(this.#aside);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#runners.map((runner) => runner.running));
    await Promise.all(this.#aside);
    for (const timer of this.#runners.flatMap((runner) => [runner.timer, runner.putOff])) clearTimeout(timer);
  }

  #notice(links: Link[] | undefined): void {
    const types = links && new Set(links.flatMap(({ commit }) => commit.events.map((event) => event.type)));
    for (const runner of this.#runners) {
      if (!types || runner.chore.wokenBy.some(({ type }) => types.has(type))) this.#wakeInTime(runner);
    }
  }

  #wakeInTime(runner: Runner): void {
    const wake = () => {
      runner.putOff = undefined;
      void this.#wake(runner);
    };
    if (runner.chore.wakesWithinMs) runner.putOff ??= setTimeout(wake, runner.chore.wakesWithinMs).unref();
    else wake();
  }

  #wake(runner: Runner): Promise<void> {
    runner.again = true;
    runner.running ??= this.#work(runner);
    return runner.running;
  }

  #control(runner: Runner): ChoreControl {
    return {
      wakeOn: (topics) => {
        runner.unsubscribe?.();
        runner.unsubscribe = this.waiters.subscribe(topics, () => void this.#wake(runner));
      },
      aside: (work) => {
        const done = work
          .catch((err) => this.logger.error({ err, chore: runner.chore.name }, "A chore failed"))
          .finally(() => this.#aside.delete(done));
        this.#aside.add(done);
      },
    };
  }

  async #work(runner: Runner): Promise<void> {
    do {
      const sleepMs = await this.#once(runner);
      clearTimeout(runner.timer);
      if (sleepMs !== undefined) runner.timer = setTimeout(() => this.#wake(runner), sleepMs).unref();
    } while (runner.again && !this.#stopping.signal.aborted);
    runner.running = undefined;
  }

  async #once(runner: Runner): Promise<number | undefined> {
    const { signal } = this.#stopping;
    runner.again = false;
    if (signal.aborted) return undefined;
    try {
      await this.present.sync();
      const due = await runner.chore.run(this.scope(), signal, this.#control(runner));
      if (due === undefined) return undefined;
      return Math.min(Math.max(Date.parse(due) - Date.parse(this.scope().now), 0), LONGEST_SLEEP_MS);
    } catch (error) {
      if (!signal.aborted) this.logger.error({ err: error, chore: runner.chore.name }, "A chore failed");
      return RETRY_MS;
    }
  }
}
