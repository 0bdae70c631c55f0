import { setTimeout as sleep } from "node:timers/promises";
import type { Success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { Failed } from "./failed.ts";

const LONGEST_WAIT_SECONDS = 3600;

export const RECONNECT_MS = 500;

/** The server is away, perhaps only to restart. */
export const isOutage = (error: unknown) =>
  error instanceof Failed && ["NETWORK_ERROR", "TIMEOUT", "UNAVAILABLE"].includes(error.envelope.error);

/**
 * Waits for `seconds` in all, over as many calls as that takes. The first does not wait, so a server that is
 * not there fails at once, while one that restarts later is waited for.
 */
export async function waitUpTo<Answer extends Success<{ timed_out?: boolean }>>(
  seconds: number,
  call: (wait: number) => Promise<Answer>,
): Promise<Answer> {
  if (seconds < 0) throw refuse("USAGE", "--wait takes a number of seconds, 0 or more.");
  const deadline = Date.now() + seconds * 1000;
  const left = () => Math.max(Math.round((deadline - Date.now()) / 1000), 0);
  let answer = await call(0);
  for (let wait = seconds; answer.data.timed_out && wait > 0; wait = left()) {
    try {
      answer = await call(Math.min(wait, LONGEST_WAIT_SECONDS));
    } catch (error) {
      if (!isOutage(error)) throw error;
      await sleep(RECONNECT_MS);
      if (left() === 0) throw error;
    }
  }
  return answer;
}
