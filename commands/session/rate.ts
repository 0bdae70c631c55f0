import sql from "sql-template-tag";
import type { Agent } from "../../domain/agent/state.ts";
import { type Refusal, refuse } from "../../domain/errors.ts";
import type { Guard } from "../../domain/guard.ts";
import type { Loadable } from "../../domain/session/guards.ts";
import { plural } from "../../domain/text.ts";
import { DAY_MS, HOUR_MS, later } from "../../domain/time.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { type Subject, widen } from "../../readmodels/subject.ts";

/** The longer comes first, so that the time which a refusal names is not met by another refusal. */
const WINDOWS = [
  { limit: "perAgentPerDay", ms: DAY_MS, name: "a day" },
  { limit: "perAgentPerHour", ms: HOUR_MS, name: "an hour" },
] as const;

/**
 * The sessions themselves are what is counted, so neither a restart nor a new mount starts the count again.
 * Those of tasks are left out.
 */
async function overRate(agent: Agent, { world, caller, now }: Scope) {
  for (const { limit, ms, name } of WINDOWS) {
    const most = agent.manifest.session?.rateLimit?.[limit];
    if (most === undefined) continue;
    const allowance = `${agent.slug} allows an account ${plural(most, "session")} ${name}.`;
    if (most === 0) return refuse("RATE_LIMITED", allowance);
    const [oldest] = await world.query<{ startedAt: string }>(sql`
      select started_at as "startedAt" from sessions
      where agent_id = ${agent.id} and account_id = ${caller.accountId} and started_at > ${later(now, -ms)}
        and not exists (select from task_runs where session_run_id = sessions.run_id)
      order by started_at desc
      offset ${most - 1} limit 1`);
    if (!oldest) continue;
    const retry_at = later(oldest.startedAt, ms);
    return refuse("RATE_LIMITED", `${allowance} The next can start at ${retry_at}.`, { retry_at });
  }
  return undefined;
}

/** With the refusal that the caller's next session would meet, if any. */
export interface Rationed extends Loadable {
  overRate?: Refusal;
}

export const rationed = (subject: Subject<Loadable>): Subject<Rationed> =>
  widen(subject, {
    load: async (loadable, scope) => ({ ...loadable, overRate: await overRate(loadable.agent, scope) }),
    id: subject.id,
  });

export const isWithinRate: Guard<Rationed> = {
  code: "RATE_LIMITED",
  holds: "The agent allows the account another session now.",
  blocks: (subject) => subject.overRate?.message ?? false,
};
