import type { Static } from "typebox";
import { entity } from "../entity.ts";
import type { Origin } from "../event.ts";
import { later } from "../time.ts";
import * as events from "./events.ts";
import { isLost, type MessageKind, type Pin, type Status } from "./kinds.ts";

/** Where a task stands. It changes often, so what was asked is apart from it, in its `Brief`. */
export interface Task {
  id: string;
  /** Where in the log it was created. */
  position: number;
  mountId: string;
  requesterId: string;
  parentId: string | null;
  source: string | null;
  title: string;
  status: Status;
  /** Rises whenever the brief changes. */
  revision: number;
  afterIds: string[];
  waitingOn: string[];
  /** The tasks that are waiting on this one. */
  awaitedBy: string[];
  /** Its place in the queue, while it is there. */
  ticket: number | null;
  /** Its latest run. */
  runId: string | null;
  runCount: number;
  leaseEndsAt: string | null;
  /** The runs that expired or were handed back since it was last opened. It fails at `maxAttempts` of them. */
  strikes: number;
  maxAttempts: number;
  /** A run of it was once taken from its worker, who may therefore still be at work. */
  everLost: boolean;
  createdAt: string;
  updatedAt: string;
}

const becomes =
  (status: Status, more: Partial<Task> = {}) =>
  (_task: Task, _data: unknown, { occurredAt }: Origin) => ({ status, updatedAt: occurredAt, ...more });

const revised = ({ revision }: Task, _data: unknown, { occurredAt }: Origin) => ({
  revision: revision + 1,
  updatedAt: occurredAt,
});

const unchanged = () => ({});

export const Task = entity<Task>("task", {
  owner: (task) => task.requesterId,
  evolve: (on) => [
    on.create(events.TaskCreated, "taskId", (data, { position, occurredAt }) => ({
      position,
      mountId: data.mountId,
      requesterId: data.requesterId,
      parentId: data.parentId,
      source: data.source,
      title: data.title ?? "",
      status: "blocked",
      revision: 1,
      afterIds: data.afterIds,
      waitingOn: data.waitingOn,
      awaitedBy: [],
      ticket: null,
      runId: null,
      runCount: 0,
      leaseEndsAt: null,
      strikes: 0,
      maxAttempts: data.maxAttempts,
      everLost: false,
      createdAt: occurredAt,
      updatedAt: occurredAt,
    })),
    on.change(events.TaskAwaited, "taskId", (task, { byId }) => ({ awaitedBy: [...task.awaitedBy, byId] })),
    on.change(events.TaskUnblocked, "taskId", (task, { afterId }) => ({
      waitingOn: task.waitingOn.filter((id) => id !== afterId),
    })),
    on.change(events.TaskRefined, "taskId", revised),
    on.change(events.TaskMessageAdded, "taskId", revised),
    on.change(events.TaskQueued, "taskId", (_task, { ticket }, { occurredAt }) => ({
      status: "queued",
      ticket,
      updatedAt: occurredAt,
    })),
    on.change(events.TaskWithdrawn, "taskId", () => ({ ticket: null })),
    on.change(events.TaskClaimed, "taskId", (_task, { runId, number, leaseSeconds }, { occurredAt }) => ({
      status: "running",
      ticket: null,
      runId,
      runCount: number,
      leaseEndsAt: later(occurredAt, leaseSeconds * 1000),
      updatedAt: occurredAt,
    })),
    on.change(events.TaskLeaseRenewed, "taskId", (_task, { leaseSeconds }, { occurredAt }) => ({
      leaseEndsAt: later(occurredAt, leaseSeconds * 1000),
    })),
    on.change(events.TaskRunEnded, "taskId", ({ strikes, everLost }, { ending }) => ({
      leaseEndsAt: null,
      strikes: ending === "expired" || ending === "released" ? strikes + 1 : strikes,
      everLost: everLost || isLost(ending),
    })),
    on.change(events.TaskAsked, "taskId", becomes("needs_you")),
    on.change(events.TaskCompleted, "taskId", becomes("done", { awaitedBy: [] })),
    on.change(events.TaskFailed, "taskId", becomes("failed")),
    on.change(events.TaskCancelled, "taskId", becomes("cancelled")),
    on.change(events.TaskPaused, "taskId", becomes("paused")),
    on.change(events.TaskResumed, "taskId", becomes("blocked")),
    on.change(events.TaskReopened, "taskId", becomes("blocked", { strikes: 0 })),
    on.change(events.TaskSessionOpened, "taskId", unchanged),
    on.change(events.TaskOutputKept, "taskId", unchanged),
    on.change(events.TaskJudged, "taskId", unchanged),
  ],
});

export interface BriefMessage {
  kind: Static<typeof MessageKind>;
  text: string;
  accountId: string | null;
  /** Given when a person wrote it. */
  operatorId: string | null;
  at: string;
}

/** All that a worker is told. Its id is the task's. */
export interface Brief {
  id: string;
  mountId: string;
  instructions: string;
  acceptance: string[];
  inputs: Pin[];
  messages: BriefMessage[];
}

export const Brief = entity<Brief>("brief", {
  evolve: (on) => [
    on.create(
      events.TaskCreated,
      "taskId",
      ({ mountId, instructions = "", acceptance = [], inputs = [] }) => ({
        mountId,
        instructions,
        acceptance,
        inputs,
        messages: [],
      }),
    ),
    on.change(events.TaskRefined, "taskId", (_brief, { instructions = "", inputs = [] }) => ({
      instructions,
      inputs,
    })),
    on.change(events.TaskMessageAdded, "taskId", ({ messages }, { kind, text = "", inputs = [] }, origin) => {
      const { accountId, operatorId = null, occurredAt: at } = origin;
      return { inputs, messages: [...messages, { kind, text, accountId, operatorId, at }] };
    }),
  ],
});
