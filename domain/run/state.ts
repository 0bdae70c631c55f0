import { entity } from "../entity.ts";
import { RunMetered } from "../policy/events.ts";
import { NOTHING_SPENT, type Spent } from "../policy/terms.ts";
import { RunUndone } from "../undo/events.ts";
import { RunCancelled, RunEnded, RunStarted } from "./events.ts";

/** A run that was closed with no exit code has merely `ended`. */
export const RUN_STATUSES = ["open", "ended", "succeeded", "failed", "cancelled"] as const;

/** A run that was opened for writes to join. A write outside any run has a run id, but no such entity. */
export interface Run {
  id: string;
  /** Where in the log it was opened. */
  position: number;
  accountId: string | null;
  /** The operator who opened it, and whose run it then is. */
  operatorId: string | null;
  parentId: string | null;
  /** The mount whose work it is: that of a session, say, or of the run around it. */
  mountId: string | null;
  /** Counted only under a budget. */
  spent: Spent;
  label: string | null;
  status: (typeof RUN_STATUSES)[number];
  exitCode: number | null;
  signal: string | null;
  /** Why it was cancelled, or why it undid another. */
  reason: string | null;
  startedAt: string;
  endedAt: string | null;
}

export const Run = entity<Run>("run", {
  owner: (run) => run.accountId,
  evolve: (on) => [
    on.create(RunStarted, "runId", ({ accountId, parentId, mountId = null, label = null }, origin) => ({
      position: origin.position,
      accountId,
      operatorId: origin.operatorId ?? null,
      parentId,
      mountId,
      spent: NOTHING_SPENT,
      label,
      status: "open",
      exitCode: null,
      signal: null,
      reason: null,
      startedAt: origin.occurredAt,
      endedAt: null,
    })),
    on.change(RunEnded, "runId", (_run, { exitCode = null, signal = null }, origin) => ({
      status: exitCode === null ? "ended" : exitCode === 0 ? "succeeded" : "failed",
      exitCode,
      signal,
      endedAt: origin.occurredAt,
    })),
    on.change(RunUndone, "runId", (_run, { reason = null }) => ({ reason })),
    on.change(RunMetered, "runId", (_run, { spent }) => ({ spent })),
    on.change(RunCancelled, "runId", (_run, { reason = null }, origin) => ({
      status: "cancelled",
      reason,
      endedAt: origin.occurredAt,
    })),
  ],
});
