import { Unmounted } from "../../domain/mount/events.ts";
import { RunCancelled, RunEnded } from "../../domain/run/events.ts";
import { Run } from "../../domain/run/state.ts";
import { QueueErased, TaskCancelled, TaskRunEnded } from "../../domain/task/events.ts";
import { Queue } from "../../domain/task/queue.ts";
import { TaskRun } from "../../domain/task/run.ts";
import { Task } from "../../domain/task/state.ts";
import { cascade } from "../cascade.ts";

const tasksGoWithMount = cascade(Unmounted, async ({ mountId }, world) => {
  if (!(await world.get(Queue, mountId))) return [];
  const running = await world.find(Task, { mountId, status: "running" });
  const runs = await world.all(
    Run,
    running.flatMap(({ runId }) => runId ?? []),
  );
  const open = [...runs.values()].filter(({ endedAt }) => endedAt === null);
  return [...open.map(({ id }) => RunEnded.of({ runId: id })), QueueErased.of({ mountId })];
});

/** Whoever stops a run does not want another worker to take its task up. */
const taskGoesWithRun = cascade(RunCancelled, async ({ runId }, world) => {
  const run = await world.get(TaskRun, runId);
  if (!run || run.ending) return [];
  const { taskId, mountId } = run;
  return [
    TaskRunEnded.of({ taskId, mountId, runId, ending: "cancelled" }),
    TaskCancelled.of({ taskId, mountId }),
  ];
});

export const taskCascades = [tasksGoWithMount, taskGoesWithRun];
