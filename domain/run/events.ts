import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

export const RunStarted = event("run.started", {
  structure: { runId: Uuid, accountId: Nullable(Type.String()), parentId: Nullable(Uuid) },
  content: { label: Nullable(Type.String()) },
});

export const RunEnded = event("run.ended", { structure: { runId: Uuid } });
