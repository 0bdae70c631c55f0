import Type, { type Static } from "typebox";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { Ending, MessageKind, Pin, STATUSES, Usage, Verdict } from "../../domain/task/kinds.ts";
import type { TaskRun } from "../../domain/task/run.ts";
import { type Brief, Task } from "../../domain/task/state.ts";
import { referred, type World } from "../scope.ts";

/** What a write answers. It holds no text, so a kept answer has nothing to erase. */
export const Standing = Type.Object({
  id: Uuid,
  mount_id: Uuid,
  status: Type.Enum(STATUSES),
  revision: Count,
  run_id: Nullable(Uuid),
  lease_ends_at: Nullable(Time),
});

const standing = (task: Task): Static<typeof Standing> => ({
  id: task.id,
  mount_id: task.mountId,
  status: task.status,
  revision: task.revision,
  run_id: task.runId,
  lease_ends_at: task.leaseEndsAt,
});

export const standingOf = async (world: World, id: string) => standing(await referred(world, Task, id));

export const TaskView = Type.Object({
  ...Standing.properties,
  title: Type.String(),
  requester_id: Type.String(),
  parent_id: Nullable(Uuid),
  source: Nullable(Type.String({ description: "What made it, as `kind:id`, where nobody asked directly." })),
  after: Type.Array(Uuid),
  waiting_on: Type.Array(Uuid),
  runs: Count,
  attempts_left: Count,
  created_at: Time,
  updated_at: Time,
});

export const taskView = (task: Task): Static<typeof TaskView> => ({
  ...standing(task),
  title: task.title,
  requester_id: task.requesterId,
  parent_id: task.parentId,
  source: task.source,
  after: task.afterIds,
  waiting_on: task.waitingOn,
  runs: task.runCount,
  attempts_left: task.maxAttempts - task.strikes,
  created_at: task.createdAt,
  updated_at: task.updatedAt,
});

const MessageView = Type.Object({
  kind: MessageKind,
  text: Type.String(),
  account_id: Nullable(Type.String()),
  from_person: Type.Boolean(),
  created_at: Time,
});

export const BriefedTask = Type.Object({
  ...TaskView.properties,
  instructions: Type.String(),
  acceptance: Type.Array(Type.String()),
  inputs: Type.Array(Pin),
  messages: Type.Array(MessageView),
});

export const briefedTask = (task: Task, brief: Brief): Static<typeof BriefedTask> => ({
  ...taskView(task),
  instructions: brief.instructions,
  acceptance: brief.acceptance,
  inputs: brief.inputs,
  messages: brief.messages.map(({ kind, text, accountId, operatorId, at }) => ({
    kind,
    text,
    account_id: accountId,
    from_person: operatorId !== null,
    created_at: at,
  })),
});

const Disposition = Type.Enum(["ready", "partial", "failed", "cancelled"]);

export const TaskRunView = Type.Object({
  run_id: Uuid,
  task_id: Uuid,
  number: Count,
  worker_id: Type.String(),
  revision: Type.With(Count, { description: "The revision of the brief that it was given." }),
  ending: Nullable(Ending),
  disposition: Nullable(Disposition),
  late: Type.Boolean({ description: "Its output came after its claim was lost, and did not count." }),
  artifacts: Type.Array(Pin),
  usage: Nullable(Usage),
  verdict: Nullable(
    Type.Object({ verdict: Verdict, note: Nullable(Type.String()), operator_id: Nullable(Uuid) }),
  ),
  started_at: Time,
  ended_at: Nullable(Time),
});

function dispositionOf({ ending, partial }: TaskRun): Static<typeof Disposition> | null {
  if (ending === null || ending === "asked") return null;
  if (ending === "completed") return partial ? "partial" : "ready";
  return ending === "paused" || ending === "cancelled" ? "cancelled" : "failed";
}

export const taskRunView = (run: TaskRun): Static<typeof TaskRunView> => ({
  run_id: run.id,
  task_id: run.taskId,
  number: run.number,
  worker_id: run.workerId,
  revision: run.revision,
  ending: run.ending,
  disposition: dispositionOf(run),
  late: run.late,
  artifacts: run.artifacts,
  usage: run.usage,
  verdict: run.verdict && { verdict: run.verdict, note: run.verdictNote, operator_id: run.judgedBy },
  started_at: run.startedAt,
  ended_at: run.endedAt,
});

export const ResultView = Type.Object({ ...TaskRunView.properties, text: Nullable(Type.String()) });

export const resultView = (run: TaskRun): Static<typeof ResultView> => ({
  ...taskRunView(run),
  text: run.text,
});
