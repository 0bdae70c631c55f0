import type { NewEvent } from "../event.ts";
import { RunEnded } from "../run/events.ts";
import { SessionEnded, SessionSummarized } from "./events.ts";
import type { SessionRun } from "./guards.ts";
import type { EndReason, Session } from "./state.ts";

/** Its run ends with it, unless `run end` has closed that already. */
export const endSession = (
  { session, run }: SessionRun,
  reason: EndReason,
  { summary = null, outputId = null }: Partial<Pick<Session, "summary" | "outputId">> = {},
): NewEvent[] => [
  ...(summary === null
    ? []
    : [SessionSummarized.of({ tokenDigest: session.id, mountId: session.mountId, summary })]),
  SessionEnded.of({ tokenDigest: session.id, reason, outputId }),
  ...(run.endedAt ? [] : [RunEnded.of({ runId: run.id })]),
];
