import { LRUCache } from "lru-cache";
import { refuse } from "../../domain/errors.ts";

const MINUTE_MS = 60_000;

/**
 * Lets each caller make so many calls a minute at this node, at once or spread out, and refuses the rest with
 * the time until the next may be made.
 */
export function rateLimit(perMinute: number, clock: () => string): (caller: string) => void {
  const spacing = MINUTE_MS / perMinute;
  const paidUntil = new LRUCache<string, number>({ max: 100_000 });
  return (caller) => {
    const now = Date.parse(clock());
    const next = Math.max(paidUntil.get(caller) ?? 0, now) + spacing;
    const early = Math.round(next - now - MINUTE_MS);
    if (early > 0) {
      const message = `You may make ${perMinute} calls a minute (RIPLOG_RATE_LIMIT).`;
      throw refuse("TOO_MANY_REQUESTS", message, { retry_after: Math.ceil(early / 1000) });
    }
    paidUntil.set(caller, next);
  };
}
