import type { Outcome } from "../../domain/effect/outcome.ts";
import type { Outbox } from "../../domain/effect/state.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { table } from "../table.ts";

export const outboxes = table<Outbox>("outboxes", {
  columns: { id: "uuid", ownerId: "text", leases: "json", failures: "integer" },
  key: ["id"],
});

/** All that is needed to send an effect. The row never changes. */
export interface EffectRow {
  mountId: string;
  id: string;
  kind: string;
  accountId: string | null;
  runId: string;
  request: JsonObject | null;
  startedAt: string;
  leaseEndsAt: string;
}

export const effects = table<EffectRow>("effects", {
  columns: {
    mountId: "uuid",
    id: "uuid",
    kind: "text",
    accountId: "text",
    runId: "uuid",
    request: "json",
    startedAt: "timestamptz",
    leaseEndsAt: "timestamptz",
  },
  key: ["mountId", "id"],
});

export interface OutcomeRow {
  mountId: string;
  id: string;
  status: Outcome["status"];
  /** The `Outcome`, as JSON text. */
  outcome: string | null;
  endedAt: string;
}

export const effectOutcomes = table<OutcomeRow>("effect_outcomes", {
  columns: { mountId: "uuid", id: "uuid", status: "text", outcome: "text", endedAt: "timestamptz" },
  key: ["mountId", "id"],
});
