import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../client/attempt.ts";
import { isOutage } from "../client/wait.ts";
import { plain } from "../render.ts";

const RETRY_MS = 1000;

export const say = (line: string) => console.error(plain(line));

export const pause = (ms: number, signal: AbortSignal) => sleep(ms, undefined, { signal }).catch(() => {});

/** Calls again for as long as the server is away, until `signal`. A write must bear the same key each time. */
export async function persist<Answer>(call: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
  for (let told = false; ; told = true) {
    try {
      return await call();
    } catch (error) {
      if (signal.aborted || !(isOutage(error) || codeOf(error) === "OUTCOME_UNKNOWN")) throw error;
      if (!told) say("The server does not answer. Trying again until it does.");
      await pause(RETRY_MS, signal);
    }
  }
}
