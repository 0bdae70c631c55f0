import type { Queue, QueuePage } from "../../domain/task/queue.ts";
import type { TaskRun } from "../../domain/task/run.ts";
import type { Brief, Task } from "../../domain/task/state.ts";
import { table } from "../table.ts";

export const tasks = table<Task>("tasks", {
  columns: {
    id: "uuid",
    position: "bigint",
    mountId: "uuid",
    requesterId: "text",
    parentId: "uuid",
    source: "text",
    title: "text",
    status: "text",
    revision: "integer",
    afterIds: "jsonb",
    waitingOn: "jsonb",
    awaitedBy: "jsonb",
    ticket: "bigint",
    runId: "uuid",
    runCount: "integer",
    leaseEndsAt: "timestamptz",
    strikes: "integer",
    maxAttempts: "integer",
    everLost: "boolean",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  indexes: [
    "(mount_id, status, position)",
    "(lease_ends_at) where lease_ends_at is not null",
    "(parent_id) where parent_id is not null",
    "(source) where source is not null",
  ],
});

export const briefs = table<Brief>("briefs", {
  columns: {
    id: "uuid",
    mountId: "uuid",
    instructions: "text",
    acceptance: "jsonb",
    inputs: "jsonb",
    messages: "jsonb",
  },
  key: ["id"],
});

export const taskRuns = table<TaskRun>("task_runs", {
  columns: {
    id: "uuid",
    taskId: "uuid",
    mountId: "uuid",
    number: "integer",
    workerId: "text",
    revision: "integer",
    leaseSeconds: "integer",
    sessionRunId: "uuid",
    ending: "text",
    text: "text",
    artifacts: "jsonb",
    partial: "boolean",
    late: "boolean",
    usage: "jsonb",
    verdict: "text",
    verdictNote: "text",
    judgedBy: "uuid",
    startedAt: "timestamptz",
    endedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(task_id)", "(session_run_id) where session_run_id is not null"],
});

export const queues = table<Queue>("queues", {
  columns: { id: "uuid", ownerId: "text", issued: "bigint", waiting: "bigint", front: "bigint" },
  key: ["id"],
});

export const queuePages = table<QueuePage>("queue_pages", {
  columns: { id: "text", mountId: "uuid", issued: "integer", taskIds: "jsonb" },
  key: ["id"],
});
