import { refuse } from "../../domain/errors.ts";

/** Fewer than the pool has connections, so that one caller's slow reads leave some for everyone else. */
export const READS_AT_ONCE = 6;

export const READS_WAITING = 1024;

/** Runs only a few of each caller's reads at once. Their others wait in a line of their own. */
export class ReadTurns {
  readonly #lines = new Map<string, { running: number; waiting: (() => void)[] }>();

  /** Resolves when it is the caller's turn, with what ends it. That may be called twice. */
  async take(caller: string): Promise<() => void> {
    const line = this.#lines.get(caller) ?? { running: 0, waiting: [] };
    this.#lines.set(caller, line);
    if (line.waiting.length >= READS_WAITING)
      throw refuse("TOO_MANY_REQUESTS", "You have too many reads waiting.");
    if (line.running < READS_AT_ONCE) line.running += 1;
    else await new Promise<void>((start) => line.waiting.push(start));

    let ended = false;
    return () => {
      if (ended) return;
      ended = true;
      const next = line.waiting.shift();
      if (next) next();
      else if (--line.running === 0) this.#lines.delete(caller);
    };
  }
}
