import * as events from "../../domain/task/events.ts";
import { FINISHED } from "../../domain/task/kinds.ts";
import { Task } from "../../domain/task/state.ts";
import { resolve } from "../../readmodels/subject.ts";
import { taskSubject } from "../../readmodels/task/subject.ts";
import { aspect, GONE, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";
import { cancellation } from "./ending.ts";

const asked = aspect("asked", {
  entity: Task,
  value: (task) => task !== undefined && task.status !== "cancelled",
  open: (id, scope) => resolve(taskSubject, id, scope),
  restore: async (_reversal, { task }, { world }) =>
    FINISHED.includes(task.status)
      ? { stays: `The task has already ended as ${task.status}.` }
      : { does: "Cancel the task", events: await cancellation(task, world) },
});

const READ = none("A worker may have read it. Use `rip task refine`.");

/** An undo of a task's run takes back what its worker wrote. That the run took place stays on record. */
export const taskInverses = inversesOf(events, {
  TaskCreated: ({ taskId }) => touch(asked, taskId),
  TaskRefined: READ,
  TaskMessageAdded: READ,
  TaskCompleted: none("The task stays done. Use `rip task reopen`."),
  TaskFailed: none("The task stays failed. Use `rip task retry`."),
  TaskCancelled: none("The task stays cancelled. Use `rip task retry`."),
  TaskPaused: none("The task stays paused. Use `rip task resume`."),
  TaskResumed: none("The task stays resumed. Use `rip task pause`."),
  TaskReopened: none("The task stays open. Use `rip task cancel`."),
  TaskJudged: none("An operator's verdict is never undone."),
  QueueErased: none(GONE),
  TaskAwaited: BOOKKEEPING,
  TaskUnblocked: BOOKKEEPING,
  TaskQueued: BOOKKEEPING,
  TaskWithdrawn: BOOKKEEPING,
  TaskClaimed: BOOKKEEPING,
  TaskLeaseRenewed: BOOKKEEPING,
  TaskSessionOpened: BOOKKEEPING,
  TaskRunEnded: BOOKKEEPING,
  TaskOutputKept: BOOKKEEPING,
  TaskAsked: BOOKKEEPING,
  QueueOpened: BOOKKEEPING,
  QueueExtended: BOOKKEEPING,
});
