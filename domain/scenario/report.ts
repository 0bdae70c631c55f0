import Type, { type Static } from "typebox";
import { Fields, JsonObject, Nullable, Time, Uuid } from "../schema.ts";
import { Scenario } from "./scenario.ts";

/** A write, as it was saved before it was sent. */
const Sent = Fields({
  operation: Type.Enum([
    "artifact.publish",
    "task.create",
    "task.input",
    "task.refine",
    "task.reopen",
    "task.cancel",
  ]),
  key: Type.String(),
  input: JsonObject,
  /** `refused` means that the task had moved on. */
  state: Type.Enum(["prepared", "applied", "refused"]),
  /** Of the artifact or the task. */
  id: Nullable(Uuid),
});

const Check = Fields({
  check: Type.String(),
  ok: Type.Boolean(),
  expected: Type.Unknown(),
  actual: Type.Unknown(),
});

export const Outcome = Type.Object({
  status: Type.Enum(["interrupted", "waiting", "needs-input", "needs-person-decision", "passed", "failed"]),
  task_id: Nullable(Uuid),
  question: Nullable(Type.String()),
  proposals: Type.Array(Uuid),
  checks: Type.Array(Check),
});

export const Report = Fields({
  report_version: Type.Literal(1),
  ...Outcome.properties,
  scenario: Scenario,
  /** Every write's key is made from this. */
  key: Type.String(),
  target: Fields({ release: Type.String(), account_id: Type.String(), mount_id: Uuid }),
  uploads: Type.Array(Fields({ path: Type.String(), sha256: Type.String() })),
  writes: Type.Array(Sent),
  /** What `task.result` and `task.evidence` answered. */
  result: Nullable(JsonObject),
  evidence: Nullable(JsonObject),
  started_at: Time,
  updated_at: Time,
});

export type Report = Static<typeof Report>;
export type Sent = Static<typeof Sent>;
export type Check = Static<typeof Check>;
