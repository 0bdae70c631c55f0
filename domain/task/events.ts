import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";
import { Ending, MessageKind, Pin, Usage, Verdict } from "./kinds.ts";

const Named = { taskId: Uuid, mountId: Uuid };
const InRun = { ...Named, runId: Uuid };
const InLine = { ...Named, ticket: Type.Integer() };

const Reported = { ...InRun, partial: Type.Optional(Type.Boolean()), usage: Type.Optional(Usage) };
const Output = { text: Type.Optional(Type.String()), artifacts: Type.Optional(Type.Array(Pin)) };

export const TaskCreated = event("task.created", {
  structure: {
    ...Named,
    requesterId: Type.String(),
    parentId: Nullable(Uuid),
    /** What made it, as `kind:id`, where nobody asked directly. */
    source: Nullable(Type.String()),
    afterIds: Type.Array(Uuid),
    /** Those of `afterIds` that are not done. */
    waitingOn: Type.Array(Uuid),
    maxAttempts: Type.Integer(),
  },
  content: {
    title: Type.String(),
    instructions: Type.String(),
    acceptance: Type.Array(Type.String()),
    inputs: Type.Array(Pin),
  },
});

export const TaskAwaited = event("task.awaited", { structure: { taskId: Uuid, byId: Uuid } });

export const TaskUnblocked = event("task.unblocked", { structure: { taskId: Uuid, afterId: Uuid } });

export const TaskRefined = event("task.refined", {
  structure: Named,
  content: { instructions: Type.String(), inputs: Type.Array(Pin) },
});

export const TaskMessageAdded = event("task.message_added", {
  structure: { ...Named, kind: MessageKind },
  content: { text: Type.String(), inputs: Type.Array(Pin) },
});

export const TaskQueued = event("task.queued", { structure: InLine });

/** It leaves the queue unclaimed. */
export const TaskWithdrawn = event("task.withdrawn", { structure: InLine });

export const TaskClaimed = event("task.claimed", {
  structure: {
    ...InLine,
    runId: Uuid,
    workerId: Type.String(),
    number: Type.Integer(),
    revision: Type.Integer(),
    leaseSeconds: Type.Integer(),
    /** It was the first in the queue, and was not picked out by its id. */
    inTurn: Type.Boolean(),
  },
});

export const TaskLeaseRenewed = event("task.lease_renewed", {
  structure: { ...InRun, leaseSeconds: Type.Integer(), usage: Type.Optional(Usage) },
});

export const TaskSessionOpened = event("task.session_opened", {
  structure: { ...InRun, sessionRunId: Uuid },
});

/** Another event of the same commit says what becomes of the task. */
export const TaskRunEnded = event("task.run_ended", {
  structure: { ...Reported, ending: Ending },
  content: Output,
});

/** What a worker delivered after it had lost its claim. */
export const TaskOutputKept = event("task.output_kept", { structure: Reported, content: Output });

export const TaskAsked = event("task.asked", { structure: Named });
export const TaskCompleted = event("task.completed", { structure: Named });
export const TaskFailed = event("task.failed", { structure: Named });
export const TaskCancelled = event("task.cancelled", { structure: Named });
export const TaskPaused = event("task.paused", { structure: Named });
export const TaskResumed = event("task.resumed", { structure: Named });

/** A finished task is to be done again, with all of its attempts before it. */
export const TaskReopened = event("task.reopened", { structure: Named });

export const TaskJudged = event("task.judged", {
  structure: { ...InRun, verdict: Verdict },
  content: { note: Nullable(Type.String()) },
});

export const QueueOpened = event("queue.opened", {
  structure: { mountId: Uuid, ownerId: Nullable(Type.String()) },
});

export const QueueExtended = event("queue.extended", { structure: { mountId: Uuid, page: Type.Integer() } });

/** It follows the removal of the mount, and takes every task with it. */
export const QueueErased = event("queue.erased", {
  structure: { mountId: Uuid },
  erases: ({ mountId }) => [{ subject: `queue:${mountId}` }],
});
