import type { Origin } from "../event.ts";
import { MINUTE_MS } from "../time.ts";

/** An unbroken exchange between agents in a thread. */
export interface Volley {
  /** Who wrote the last message, where in the log, and when. */
  speaker: string | null;
  position: number;
  at: string;
  /** In `TURN`s. */
  length: number;
}

const PAUSE_MS = 10 * MINUTE_MS;

/** No model reads and answers faster. What does is a script: an import, which ends, or an echo, which does not. */
const THOUGHT_MS = 1000;

/** A script's answers therefore count by the time that they take, and this many milliseconds of them are a turn. */
const TURN = 10_000;

/**
 * A turn is a message that answers another agent's. A person or a pause ends the exchange. So does a message that
 * `crossed` the one before it: writers who do not wait for each other are working side by side.
 */
export function volleyAfter(
  last: Volley | null,
  crossed: boolean,
  { accountId, operatorId, position, occurredAt: at }: Omit<Origin, "runId" | "actor">,
): Volley | null {
  if (operatorId) return null;
  const begun = { speaker: accountId, position, at, length: 0 };
  const gapMs = last ? Date.parse(at) - Date.parse(last.at) : PAUSE_MS;
  if (!last || crossed || gapMs >= PAUSE_MS) return begun;
  const turn = last.speaker === accountId ? 0 : gapMs < THOUGHT_MS ? Math.max(gapMs, 0) : TURN;
  return { ...begun, length: last.length + turn };
}

export const turnsOf = (volley: Volley | null) => (volley?.length ?? 0) / TURN;
