import { LRUCache } from "lru-cache";
import type { Guesses } from "../../commands/operation.ts";
import { refuse } from "../../domain/errors.ts";
import { later } from "../../domain/time.ts";

const WINDOW_MS = 10 * 60_000;

/** Counts wrong guesses in this node's memory, in windows that open with the first of them. */
export function countGuesses(clock: () => string): Guesses {
  const windows = new LRUCache<string, { until: string; wrong: number }>({ max: 100_000 });
  return async ({ at, limit }, guess) => {
    const now = clock();
    const open = windows.get(at);
    const window = open && open.until > now ? open : { until: later(now, WINDOW_MS), wrong: 0 };
    windows.set(at, window);
    if (window.wrong >= limit) {
      throw refuse(
        "TOO_MANY_ATTEMPTS",
        `The limit is ${limit} such attempts in 10 minutes. It lifts at ${window.until}.`,
      );
    }
    // A guess is wrong until it has been found right, or many could be made at once.
    window.wrong += 1;
    const forgive = () => {
      window.wrong -= 1;
      if (window.wrong === 0 && windows.peek(at) === window) windows.delete(at);
    };
    const found = await guess().catch((error) => {
      forgive();
      throw error;
    });
    if (found) forgive();
    return found;
  };
}
