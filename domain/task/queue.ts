import { entity } from "../entity.ts";
import * as events from "./events.ts";

/**
 * A mount's ready tasks, in the order in which they became ready. Each takes the next ticket, and tickets fill
 * numbered pages, so the first task is found by id alone however many wait behind it.
 */
export interface Queue {
  /** The mount's. */
  id: string;
  ownerId: string | null;
  issued: number;
  waiting: number;
  /** No page before this one holds a task. */
  front: number;
}

export const PAGE_TICKETS = 32;

export const pageOf = (ticket: number) => Math.floor(ticket / PAGE_TICKETS);

export const pageId = (mountId: string, page: number) => `${mountId}:${page}`;

const unchanged = () => ({});

/** Every event that holds a task's text evolves it, and is therefore erased with it. */
export const Queue = entity<Queue>("queue", {
  owner: (queue) => queue.ownerId,
  evolve: (on) => [
    on.create(events.QueueOpened, "mountId", ({ ownerId }) => ({ ownerId, issued: 0, waiting: 0, front: 0 })),
    on.change(events.TaskQueued, "mountId", ({ waiting, front }, { ticket }) => ({
      issued: ticket + 1,
      waiting: waiting + 1,
      front: waiting === 0 ? pageOf(ticket) : front,
    })),
    on.change(events.TaskClaimed, "mountId", ({ waiting, front }, { ticket, inTurn }) => ({
      waiting: waiting - 1,
      front: inTurn ? pageOf(ticket) : front,
    })),
    on.change(events.TaskWithdrawn, "mountId", ({ waiting }) => ({ waiting: waiting - 1 })),
    on.change(events.TaskCreated, "mountId", unchanged),
    on.change(events.TaskRefined, "mountId", unchanged),
    on.change(events.TaskMessageAdded, "mountId", unchanged),
    on.change(events.TaskRunEnded, "mountId", unchanged),
    on.change(events.TaskOutputKept, "mountId", unchanged),
    on.change(events.TaskJudged, "mountId", unchanged),
    on.change(events.QueueErased, "mountId", () => null),
  ],
});

/** It ends once all of its tickets have been issued and have left. */
export interface QueuePage {
  id: string;
  mountId: string;
  issued: number;
  taskIds: string[];
}

const holding = ({ mountId, ticket }: { mountId: string; ticket: number }) => pageId(mountId, pageOf(ticket));

function left(page: QueuePage, { taskId }: { taskId: string }) {
  const taskIds = page.taskIds.filter((id) => id !== taskId);
  return taskIds.length === 0 && page.issued === PAGE_TICKETS ? null : { taskIds };
}

export const QueuePage = entity<QueuePage>("queue-page", {
  evolve: (on) => [
    on.create(
      events.QueueExtended,
      ({ mountId, page }) => pageId(mountId, page),
      ({ mountId }) => ({ mountId, issued: 0, taskIds: [] }),
    ),
    on.change(events.TaskQueued, holding, ({ issued, taskIds }, { taskId }) => ({
      issued: issued + 1,
      taskIds: [...taskIds, taskId],
    })),
    on.change(events.TaskClaimed, holding, left),
    on.change(events.TaskWithdrawn, holding, left),
  ],
});
