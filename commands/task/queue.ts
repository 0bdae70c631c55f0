import type { NewEvent } from "../../domain/event.ts";
import { QueueExtended, TaskQueued, TaskWithdrawn } from "../../domain/task/events.ts";
import { PAGE_TICKETS, pageId, pageOf, Queue, QueuePage } from "../../domain/task/queue.ts";
import { Brief, Task } from "../../domain/task/state.ts";
import type { World } from "../../readmodels/scope.ts";

export const named = ({ id, mountId }: Pick<Task, "id" | "mountId">) => ({ taskId: id, mountId });

/** Puts tasks at the back of their mounts' queues. It counts from `world`, so a decision calls it only once. */
export async function enqueue(tasks: Pick<Task, "id" | "mountId">[], world: World): Promise<NewEvent[]> {
  const issued = new Map<string, number>();
  const events = [];
  for (const task of tasks) {
    const { mountId } = task;
    const ticket = issued.get(mountId) ?? (await world.get(Queue, mountId))?.issued ?? 0;
    issued.set(mountId, ticket + 1);
    if (ticket % PAGE_TICKETS === 0) events.push(QueueExtended.of({ mountId, page: pageOf(ticket) }));
    events.push(TaskQueued.of({ ...named(task), ticket }));
  }
  return events;
}

/** Queues a task, unless it still comes after one that is not done. */
export const offer = async (task: Pick<Task, "id" | "mountId" | "waitingOn">, world: World) =>
  task.waitingOn.length === 0 ? enqueue([task], world) : [];

export const withdraw = (task: Task): NewEvent[] =>
  task.ticket === null ? [] : [TaskWithdrawn.of({ ...named(task), ticket: task.ticket })];

export async function firstInQueue(mountId: string, world: World): Promise<Task | undefined> {
  const queue = await world.get(Queue, mountId);
  if (!queue?.waiting) return undefined;
  for (let page = queue.front; page <= pageOf(queue.issued); page += 1) {
    const { taskIds = [] } = (await world.get(QueuePage, pageId(mountId, page))) ?? {};
    const [first] = taskIds;
    if (!first) continue;
    // Tasks that have waited long enough to leave the cache come back a page at a time.
    const [tasks] = await Promise.all([world.all(Task, taskIds), world.all(Brief, taskIds)]);
    return tasks.get(first);
  }
  throw new Error(`The queue of mount ${mountId} counts tasks that none of its pages holds`);
}
