import { isDeepStrictEqual as same } from "node:util";
import sql from "sql-template-tag";
import type { Entity, Identified } from "../../domain/entity.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { World } from "../../readmodels/scope.ts";
import type { Deciding } from "../operation.ts";
import { orRefusal } from "../or-refusal.ts";
import { type Aspect, type Compensation, GONE, type Restoring, subjectOf } from "./aspect.ts";
import { groupsOf } from "./groups.ts";
import type { Survey } from "./survey.ts";
import { overwritten, type Trace } from "./trace.ts";

export interface Item extends Trace {
  present: Identified | undefined;
  /** The aspect's value now, and the one that it is to have. */
  from: unknown;
  to: unknown;
}

/** What an undo would do to the world as it is now. */
export interface Plan {
  changes: { item: Item; does: string; events: NewEvent[] }[];
  /** They are as the run found them already. */
  settled: Item[];
  staying: { item: Item; reason: string }[];
  /** Another run's change, or a guard, is in the way. */
  conflicts: { item: Item; refusal: Refusal }[];
}

export async function planOf(survey: Survey, traces: Trace[], scope: Deciding): Promise<Plan> {
  const plan: Plan = { changes: [], settled: [], staying: [], conflicts: [] };
  let wanted: Item[] = [];
  for (const item of await itemsOf(traces, scope.world)) {
    const { aspect, present } = item;
    if (!present && !aspect.comesAndGoes) plan.staying.push({ item, reason: GONE });
    else if (same(item.from, item.to) || item.shifts.at(-1)?.undid === survey.runId) plan.settled.push(item);
    else if (present && aspect.erased?.(present)) plan.staying.push({ item, reason: GONE });
    else {
      const rival = await rivalOf(item, survey, scope.world);
      if (rival) plan.conflicts.push({ item, refusal: conflict(item, rival) });
      else wanted.push(item);
    }
  }

  // One compensation may count on another, so the rest are judged again whenever one is refused.
  for (;;) {
    const outcomes = await compensate(wanted, scope);
    for (const [item, refusal] of outcomes)
      if (refusal instanceof Refusal) plan.conflicts.push({ item, refusal });
    const allowed = [...outcomes].flatMap(([item, made]) => (made instanceof Refusal ? [] : { item, made }));
    if (allowed.length < wanted.length) {
      wanted = allowed.map(({ item }) => item);
      continue;
    }
    for (const { item, made } of allowed) {
      if ("stays" in made) plan.staying.push({ item, reason: made.stays });
      else if (made.events.length > 0) plan.changes.push({ item, ...made });
    }
    return plan;
  }
}

async function itemsOf(traces: Trace[], world: World): Promise<Item[]> {
  const states = new Map<Entity, Map<string, Identified>>();
  for (const group of groupsOf(traces, ({ aspect }) => aspect.entity)) {
    const { entity } = group[0].aspect;
    states.set(entity, await world.all(entity, [...new Set(group.map(({ id }) => id))]));
  }
  const items = [];
  for (const trace of traces) {
    const { aspect, id, key, before } = trace;
    const present = states.get(aspect.entity)?.get(id);
    const [from, to] = [await aspect.value(present, key, world), await aspect.value(before, key, world)];
    items.push({ ...trace, present, from, to });
  }
  return items;
}

async function rivalOf(item: Item, survey: Survey, world: World): Promise<string | undefined> {
  if (item.founds) return item.builtOnBy;
  if (same(item.from, item.shifts.at(-1)?.is)) return overwritten(item, survey)?.runId;
  // It has changed in the moment since its past was read.
  const [latest] = await world.query<{ runId: string }>(sql`
    select run_id as "runId" from attempt_tags join attempts using (position)
    where tag = ${subjectOf(item)} and result <> 'refused'
    order by position desc
    limit 1`);
  return latest?.runId;
}

function conflict(item: Item, runId: string): Refusal {
  const part = item.founds ? "" : `the ${item.aspect.name} of `;
  const message = `Run ${runId} has since changed ${part}${item.aspect.entity.kind} ${item.id}.`;
  return refuse("UNDO_CONFLICT", message, { conflicting_run_id: runId });
}

async function compensate(items: Item[], deciding: Deciding): Promise<Map<Item, Compensation | Refusal>> {
  const byAspect = new Map(groupsOf(items, ({ aspect }) => aspect).map((group) => [group[0].aspect, group]));
  const planned = (aspect: Aspect) => byAspect.get(aspect) ?? [];
  const scope: Restoring = { ...deciding, planned: planned as Restoring["planned"] };
  const outcomes = new Map<Item, Compensation | Refusal>();
  for (const [aspect, all] of byAspect) {
    for (const group of groupsOf(all, ({ subjectId }) => subjectId)) {
      const opened = await orRefusal(() => aspect.open(group[0].subjectId, scope, group));
      for (const item of group)
        outcomes.set(
          item,
          opened instanceof Refusal ? opened : await orRefusal(() => aspect.restore(item, opened, scope)),
        );
    }
  }
  return outcomes;
}
