import type { ErrorCode } from "../errors.ts";
import type { Guard } from "../guard.ts";
import { type HeldMount, operates } from "../mount/rights.ts";
import { FINISHED, isLost, type Status } from "./kinds.ts";
import type { TaskRun } from "./run.ts";
import type { Task } from "./state.ts";

export interface MountedTask {
  mount: HeldMount;
  task: Task;
}

/** A task with one of its runs, where it has had any. */
export interface ClaimedTask extends MountedTask {
  run?: TaskRun;
}

/** A mount's next task, or one that was picked out. */
export type Claimable = Pick<MountedTask, "mount"> & Partial<MountedTask>;

export const mayWork: Guard<Claimable> = {
  code: "FORBIDDEN",
  holds: "The account owns the mount, or is in its team.",
  blocks: ({ mount }, { caller }) =>
    !operates(mount, caller) && "Only the mount's owner or its team may work on its tasks.",
};

const unless = (
  statuses: Status[],
  code: ErrorCode,
  holds: string,
  why: (task: Task) => string,
): Guard<Claimable> => ({
  code,
  holds,
  blocks: ({ task }) => task !== undefined && statuses.includes(task.status) && why(task),
});

export const isUnfinished = unless(FINISHED, "TASK_FINISHED", "The task is not finished.", (task) =>
  task.status === "failed" && task.strikes >= task.maxAttempts
    ? `The task failed, for none of its ${task.maxAttempts} attempts was finished.`
    : `The task has ended as ${task.status}.`,
);

export const asksNothing = unless(
  ["needs_you"],
  "TASK_NEEDS_YOU",
  "The task is not waiting for an answer.",
  () => "The task is waiting for an answer to its worker's question.",
);

export const isReady: Guard<Claimable>[] = [
  isUnfinished,
  unless(["paused"], "TASK_PAUSED", "The task is not paused.", () => "The task is paused."),
  asksNothing,
  {
    code: "TASK_BLOCKED",
    holds: "Every task that it comes after is done.",
    blocks: ({ task }) =>
      !!task?.waitingOn.length && `It comes after tasks that are not done: ${task.waitingOn.join(", ")}.`,
  },
  unless(
    ["running"],
    "TASK_RUNNING",
    "No worker holds the task. Once queued, it runs when one claims it, as `rip worker` does.",
    (task) => `A worker holds the task in run ${task.runId}, under a lease until ${task.leaseEndsAt}.`,
  ),
];

export const hasStatus = (...statuses: Status[]): Guard<MountedTask> => ({
  code: "INVALID_TASK_STATUS",
  holds: `The task's status is ${statuses.join(" or ")}.`,
  blocks: ({ task: { status } }) =>
    !statuses.includes(status) && `The task's status is ${status}, not ${statuses.join(" or ")}.`,
});

export const lossOf = ({ id, ending, endedAt }: TaskRun) =>
  `Run ${id} lost its claim at ${endedAt}, when ${ending === "expired" ? "its lease ran out" : `the task was ${ending}`}.`;

const madeClaim: Guard<ClaimedTask> = {
  code: "NOT_CLAIMED",
  holds: "The account claimed the task, and has not ended that run.",
  blocks: ({ run }, { caller }) =>
    run?.workerId !== caller.accountId
      ? "This account has no such claim on the task."
      : run.ending !== null && !isLost(run.ending) && `Run ${run.id} has already ended as ${run.ending}.`,
};

const keptClaim = (lateOnce: boolean): Guard<ClaimedTask> => ({
  code: "CLAIM_LOST",
  holds: lateOnce ? "The run has not delivered already." : "The claim has not been lost.",
  blocks: ({ run }) => run !== undefined && isLost(run.ending) && (run.late || !lateOnce) && lossOf(run),
});

export const holdsClaim = [mayWork, madeClaim, keptClaim(false)];

/** A worker that has lost its claim may still hand in its output, once. */
export const mayDeliver = [mayWork, madeClaim, keptClaim(true)];
