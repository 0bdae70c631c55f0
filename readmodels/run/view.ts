import Type, { type Static } from "typebox";
import { Operator } from "../../domain/operator/state.ts";
import { RUN_STATUSES, type Run } from "../../domain/run/state.ts";
import { Nullable, Time, Uuid } from "../../domain/schema.ts";
import { aliasOf } from "../account/subject.ts";
import { referred, type World } from "../scope.ts";

export const RunView = Type.Object({
  run_id: Uuid,
  parent_run_id: Nullable(Uuid),
  label: Nullable(Type.String()),
  account_id: Nullable(Type.String()),
  account_alias: Nullable(Type.String()),
  operator: Nullable(Type.String({ description: "The name of the operator who opened it." })),
  status: Type.Enum(RUN_STATUSES),
  exit_code: Nullable(Type.Integer()),
  signal: Nullable(Type.String()),
  reason: Nullable(Type.String({ description: "Why it was cancelled, or why its one write was refused." })),
  started_at: Time,
  ended_at: Nullable(Time),
});

export const runView = async (run: Run, world: World): Promise<Static<typeof RunView>> => ({
  run_id: run.id,
  parent_run_id: run.parentId,
  label: run.label,
  account_id: run.accountId,
  account_alias: await aliasOf(world, run.accountId),
  operator: run.operatorId && (await referred(world, Operator, run.operatorId)).name,
  status: run.status,
  exit_code: run.exitCode,
  signal: run.signal,
  reason: run.reason,
  started_at: run.startedAt,
  ended_at: run.endedAt,
});
