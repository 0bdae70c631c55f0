import type { Static } from "typebox";
import type { Origin } from "../event.ts";
import type { Cause } from "./events.ts";

/** An open breaker. It is a field of the mount, thread or account, which a write has loaded anyway. */
export interface Breaker {
  cause: Static<typeof Cause>;
  reason: string;
  runId: string | null;
  openedAt: string;
}

export const opening = (
  _state: unknown,
  { cause, reason = "", runId }: { cause: Breaker["cause"]; reason?: string; runId?: string },
  { occurredAt }: Origin,
) => ({ breaker: { cause, reason, runId: runId ?? null, openedAt: occurredAt } });
