import type { Origin } from "../event.ts";

/** An unbroken exchange between agents in a thread. */
export interface Volley {
  /** Who wrote the last message, where in the log, and when. */
  speaker: string | null;
  position: number;
  at: string;
  tenthsOfTurns: number;
}

const PAUSE_MS = 10 * 60_000;

/** No model reads and answers faster. What does is more often an import than a loop, and so counts for a tenth. */
const THOUGHT_MS = 1000;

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
  const begun = { speaker: accountId, position, at, tenthsOfTurns: 0 };
  const gapMs = last ? Date.parse(at) - Date.parse(last.at) : PAUSE_MS;
  if (!last || crossed || gapMs >= PAUSE_MS) return begun;
  const turn = last.speaker === accountId ? 0 : gapMs < THOUGHT_MS ? 1 : 10;
  return { ...begun, tenthsOfTurns: last.tenthsOfTurns + turn };
}

export const turnsOf = (volley: Volley | null) => (volley?.tenthsOfTurns ?? 0) / 10;
