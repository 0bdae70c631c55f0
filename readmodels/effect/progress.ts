import sql from "sql-template-tag";
import type { Outcome } from "../../domain/effect/outcome.ts";
import type { Db } from "../scope.ts";

export interface EffectName {
  mountId: string;
  effectId: string;
}

/** Asks the database, which knows what other nodes have done. Undefined once its mount is gone. */
export async function effectProgress(db: Db, { mountId, effectId }: EffectName) {
  const [found] = await db.query<{ outcome: string | null }>(sql`
    select outcome from effects left join effect_outcomes using (mount_id, id)
    where mount_id = ${mountId} and id = ${effectId}`);
  return found && (found.outcome === null ? "in flight" : (JSON.parse(found.outcome) as Outcome));
}

/** The effects in flight whose leases end first. */
export const firstLeases = (db: Db, limit: number) =>
  db.query<EffectName & { dueAt: string }>(sql`
    select mount_id as "mountId", effects.id as "effectId", lease_ends_at as "dueAt"
    from outboxes
    cross join json_array_elements(leases) as lease
    join effects on mount_id = outboxes.id and effects.id = (lease ->> 'effectId')::uuid
    order by lease_ends_at
    limit ${limit}`);
