import type { NewEvent } from "../event.ts";
import { plural } from "../text.ts";
import { DAY_MS, later } from "../time.ts";
import { DayMetered, RunMetered } from "./events.ts";
import { type Policy, spentToday } from "./state.ts";
import { NOTHING_SPENT, type Spent, strictest } from "./terms.ts";

/** The budgets that a command draws on. A command outside any run is a run of its own. */
export interface Purse {
  policies: Policy[];
  run?: { id: string; spent: Spent };
}

/** Which budget has no room for one more, if any. */
export function overBudget(what: keyof Spent, { policies, run }: Purse, now: string): string | false {
  const spent = (limit: number, span: string) =>
    `The budget of ${plural(limit, what.slice(0, -1))} a ${span} is spent.`;
  const perRun = strictest(policies).budgets[`${what}_per_run`];
  if (perRun !== null && (run?.spent[what] ?? 0) >= perRun) return spent(perRun, "run");
  for (const policy of policies) {
    const perDay = policy.budgets[`${what}_per_day`];
    if (perDay !== null && spentToday(policy, now)[what] >= perDay) return spent(perDay, "day");
  }
  return false;
}

export function spend(what: keyof Spent, { policies, run }: Purse, now: string): NewEvent[] {
  const oneMore = (spent: Spent) => ({ ...spent, [what]: spent[what] + 1 });
  const events = policies
    .filter(({ budgets }) => budgets[`${what}_per_day`] !== null)
    .map((policy) =>
      DayMetered.of({
        policyId: policy.id,
        spent: oneMore(spentToday(policy, now)),
        endsAt: now < policy.dayEndsAt ? policy.dayEndsAt : later(now, DAY_MS),
      }),
    );
  if (run && strictest(policies).budgets[`${what}_per_run`] !== null)
    events.push(RunMetered.of({ runId: run.id, spent: oneMore(run.spent) }));
  return events;
}

/** Starts anew the budgets that are spent, and only those. */
export function renew({ policies, run }: Purse, now: string): NewEvent[] {
  const isSpent = (purse: Purse) => overBudget("writes", purse, now) || overBudget("effects", purse, now);
  const events = policies
    .filter((policy) => isSpent({ policies: [policy] }))
    .map(({ id }) => DayMetered.of({ policyId: id, spent: NOTHING_SPENT, endsAt: now }));
  return run ? [...events, RunMetered.of({ runId: run.id, spent: NOTHING_SPENT })] : events;
}
