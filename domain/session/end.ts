import type { NewEvent } from "../event.ts";
import { RunEnded } from "../run/events.ts";
import { SessionEnded } from "./events.ts";
import type { SessionRun } from "./guards.ts";
import type { EndReason, Session } from "./state.ts";

/** Its run ends with it, unless `run end` has closed that already. */
export const endSession = (
  { session, run }: SessionRun,
  reason: EndReason,
  { summary = null, outputId = null }: Partial<Pick<Session, "summary" | "outputId">> = {},
): NewEvent[] => [
  SessionEnded.of({ tokenDigest: session.id, reason, outputId, summary }),
  ...(run.endedAt ? [] : [RunEnded.of({ runId: run.id })]),
];
