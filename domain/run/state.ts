import { entity } from "../entity.ts";
import { RunEnded, RunStarted } from "./events.ts";

/** A run that was opened for writes to join. A write outside any run has a run id, but no such entity. */
export interface Run {
  id: string;
  accountId: string | null;
  /** The operator who opened it, and whose run it then is. */
  operatorId: string | null;
  parentId: string | null;
  label: string | null;
  startedAt: string;
  endedAt: string | null;
}

export const Run = entity<Run>("run", {
  owner: (run) => run.accountId,
  evolve: (on) => [
    on.create(RunStarted, "runId", ({ accountId, parentId, label = null }, origin) => ({
      accountId,
      operatorId: origin.operatorId ?? null,
      parentId,
      label,
      startedAt: origin.occurredAt,
      endedAt: null,
    })),
    on.change(RunEnded, "runId", (_run, _data, origin) => ({ endedAt: origin.occurredAt })),
  ],
});
