import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import type { TaskRun } from "../../domain/task/run.ts";
import { family } from "../audit/query.ts";
import type { Db } from "../scope.ts";

export const EffectView = Type.Object({
  id: Uuid,
  kind: Type.String(),
  tool: Nullable(Type.String({ description: "The tool's implementation, such as `smtp`." })),
  status: Type.Enum(["pending", "succeeded", "failed", "unknown"]),
  started_at: Time,
  ended_at: Nullable(Time),
});

type EffectView = Static<typeof EffectView>;

/** A condition on `effects`: the task's mount caused it in that run, or in one inside it. */
export const causedIn = ({ id, mountId }: TaskRun) =>
  sql`effects.mount_id = ${mountId} and effects.run_id in (select id from ${family(id)})`;

/** Nothing of a request is shown, for it may hold what only the mount's owner may see. */
export const effectsOf = (run: TaskRun, db: Db) =>
  db.query<EffectView>(sql`
    select id, kind, request ->> 'impl' as tool, coalesce(status, 'pending') as status, started_at, ended_at
    from effects left join effect_outcomes using (mount_id, id)
    where ${causedIn(run)}
    order by started_at, id`);

export const Delivery = Type.Object(
  { succeeded: Count, failed: Count, unknown: Count, pending: Count },
  { description: "How the effects of the run went. A result alone sends nothing anywhere." },
);

export function deliveryOf(effects: EffectView[]): Static<typeof Delivery> {
  const counts = { succeeded: 0, failed: 0, unknown: 0, pending: 0 };
  for (const { status } of effects) counts[status] += 1;
  return counts;
}
