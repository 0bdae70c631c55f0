import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

export const RunStarted = event("run.started", {
  structure: {
    runId: Uuid,
    accountId: Nullable(Type.String()),
    parentId: Nullable(Uuid),
    /** The mount whose work it is, and whose breaker and budgets hold in it. */
    mountId: Type.Optional(Uuid),
  },
  content: { label: Nullable(Type.String()) },
});

/** A run that was a program says how the program ended. */
export const RunEnded = event("run.ended", {
  structure: { runId: Uuid, exitCode: Type.Optional(Type.Integer()), signal: Type.Optional(Type.String()) },
});

export const RunCancelled = event("run.cancelled", {
  structure: { runId: Uuid },
  content: { reason: Nullable(Type.String()) },
});
