import { entity } from "../entity.ts";
import {
  TaskClaimed,
  TaskJudged,
  TaskLeaseRenewed,
  TaskOutputKept,
  TaskRunEnded,
  TaskSessionOpened,
} from "./events.ts";
import type { Ending, Pin, Usage, Verdict } from "./kinds.ts";

/** One worker's try at a task. Its id is that of the run which its claim opened. */
export interface TaskRun {
  id: string;
  taskId: string;
  mountId: string;
  number: number;
  workerId: string;
  /** The revision of the brief that it was given. */
  revision: number;
  leaseSeconds: number;
  /** The run of the agent session that was opened for it. */
  sessionRunId: string | null;
  ending: Ending | null;
  /** Its result, its question, or why it failed. */
  text: string | null;
  artifacts: Pin[];
  partial: boolean;
  /** Its output came after the claim was lost. */
  late: boolean;
  usage: Usage | null;
  verdict: Verdict | null;
  verdictNote: string | null;
  judgedBy: string | null;
  startedAt: string;
  endedAt: string | null;
}

export interface Output {
  text?: string;
  artifacts?: Pin[];
  partial?: boolean;
  usage?: Usage;
}

const counted = (run: TaskRun, usage: Usage | undefined) => (usage ? { ...run.usage, ...usage } : run.usage);

const delivered = (run: TaskRun, { text, artifacts = [], partial = false, usage }: Output) => ({
  text: text ?? null,
  artifacts,
  partial,
  usage: counted(run, usage),
});

export const TaskRun = entity<TaskRun>("task-run", {
  evolve: (on) => [
    on.create(
      TaskClaimed,
      "runId",
      ({ taskId, mountId, number, workerId, revision, leaseSeconds }, origin) => ({
        taskId,
        mountId,
        number,
        workerId,
        revision,
        leaseSeconds,
        sessionRunId: null,
        ending: null,
        text: null,
        artifacts: [],
        partial: false,
        late: false,
        usage: null,
        verdict: null,
        verdictNote: null,
        judgedBy: null,
        startedAt: origin.occurredAt,
        endedAt: null,
      }),
    ),
    on.change(TaskLeaseRenewed, "runId", (run, { usage }) => ({ usage: counted(run, usage) })),
    on.change(TaskSessionOpened, "runId", (_run, { sessionRunId }) => ({ sessionRunId })),
    on.change(TaskRunEnded, "runId", (run, data, { occurredAt }) => ({
      ...delivered(run, data),
      ending: data.ending,
      endedAt: occurredAt,
    })),
    on.change(TaskOutputKept, "runId", (run, data) => ({ ...delivered(run, data), late: true })),
    on.change(TaskJudged, "runId", (_run, { verdict, note = null }, { operatorId = null }) => ({
      verdict,
      verdictNote: note,
      judgedBy: operatorId,
    })),
  ],
});
