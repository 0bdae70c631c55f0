import type { NewEvent } from "../../domain/event.ts";
import { RunEnded } from "../../domain/run/events.ts";
import { Run } from "../../domain/run/state.ts";
import { endSession } from "../../domain/session/end.ts";
import { Session } from "../../domain/session/state.ts";
import {
  TaskCancelled,
  TaskCompleted,
  TaskFailed,
  TaskRunEnded,
  TaskUnblocked,
} from "../../domain/task/events.ts";
import { type Ending, FINISHED } from "../../domain/task/kinds.ts";
import { type Output, TaskRun } from "../../domain/task/run.ts";
import type { Task } from "../../domain/task/state.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { withRun } from "../../readmodels/session/subject.ts";
import { findTask } from "../../readmodels/task/subject.ts";
import { enqueue, named, withdraw } from "./queue.ts";

const EXIT_CODES: Partial<Record<Ending, number>> = { completed: 0, failed: 1, released: 1, expired: 1 };

/** Ends the run that holds a task, with the session that was opened for it. */
export async function endRun(run: TaskRun, ending: Ending, world: World, output: Output = {}) {
  const { id: runId, taskId, mountId, sessionRunId } = run;
  const session = sessionRunId && (await world.one(Session, { runId: sessionRunId }));
  const isOpen = (await referred(world, Run, runId)).endedAt === null;
  return [
    TaskRunEnded.of({ taskId, mountId, runId, ending, ...output }),
    ...(session && !session.endedAt ? endSession(await withRun(session, world), "finished") : []),
    ...(isOpen ? [RunEnded.of({ runId, exitCode: EXIT_CODES[ending] })] : []),
  ];
}

/** Takes a task out of the queue, or from its worker. */
export async function halt(task: Task, ending: "paused" | "cancelled", world: World): Promise<NewEvent[]> {
  if (task.status !== "running" || !task.runId) return withdraw(task);
  return endRun(await referred(world, TaskRun, task.runId), ending, world);
}

/** No events for a task that is finished. It checks nobody's rights. */
export const cancellation = async (task: Task, world: World): Promise<NewEvent[]> =>
  FINISHED.includes(task.status)
    ? []
    : [...(await halt(task, "cancelled", world)), TaskCancelled.of(named(task))];

/** What follows a run that expired or was handed back. */
export const anotherTry = async (task: Task, world: World): Promise<NewEvent[]> =>
  task.strikes + 1 < task.maxAttempts ? enqueue([task], world) : [TaskFailed.of(named(task))];

/** Marks a task as done, and queues those that were waiting on it alone. */
export async function completion(task: Task, world: World): Promise<NewEvent[]> {
  const waiting = [];
  for (const id of task.awaitedBy) waiting.push(...[(await findTask(world, id))?.task ?? []].flat());
  const ready = waiting.filter(({ status, waitingOn }) => status === "blocked" && waitingOn.length === 1);
  return [
    TaskCompleted.of(named(task)),
    ...waiting.map(({ id }) => TaskUnblocked.of({ taskId: id, afterId: task.id })),
    ...(await enqueue(ready, world)),
  ];
}
