import { Account } from "../../domain/account/state.ts";
import { mountBreakerIsClosed } from "../../domain/breaker/guards.ts";
import { Tripped } from "../../domain/breaker/trip.ts";
import { EffectStarted } from "../../domain/effect/events.ts";
import type { NewEvent } from "../../domain/event.ts";
import { enforce, type Guard, heldOn } from "../../domain/guard.ts";
import { Mount } from "../../domain/mount/state.ts";
import { overBudget, spend } from "../../domain/policy/budget.ts";
import { appliesEffects, isMonitored, isWithinBudget } from "../../domain/policy/guards.ts";
import { Run } from "../../domain/run/state.ts";
import { policiesOf } from "../../readmodels/policy/view.ts";
import type { Scope, World } from "../../readmodels/scope.ts";
import type { Deciding, Write } from "../operation.ts";
import { tripMount } from "./trip.ts";

/** What only brings work to an end, or takes rights away. No breaker or budget stands in its way. */
export const WINDING_DOWN = new Set([
  "run.end",
  "run.cancel",
  "agent.end",
  "task.heartbeat",
  "task.ask",
  "task.complete",
  "task.fail",
  "task.pause",
  "task.cancel",
  "schedule.pause",
  "schedule.cancel",
  "clear-proposal",
  "policy.set",
  "auth.keys.revoke",
  "connection.disable",
]);

/** Breakers hold back accounts, and never a person. A write with no route is a step of one that has its own turn. */
const isGated = ({ name, routes }: Write, { caller }: Scope) =>
  !caller.operatorId && routes.length > 0 && !WINDING_DOWN.has(name);

/** The account whose breaker stands before this write, if any does. */
export const gatedAccount = async (write: Write, scope: Scope) =>
  scope.caller.accountId && isGated(write, scope)
    ? scope.world.get(Account, scope.caller.accountId)
    : undefined;

const mountOfRun = async (run: Run | undefined, world: World) =>
  run?.mountId ? world.get(Mount, run.mountId) : undefined;

/**
 * Holds a decision to the breaker and the budgets of the mount that it is work of, and answers the events that
 * meter it. It is an effect if it starts one, and otherwise a write of the mount whose run it is in. All that it
 * looks at is cached.
 */
export async function meter(write: Write, events: NewEvent[], scope: Deciding): Promise<NewEvent[]> {
  const { world, runId, now } = scope;
  if (events.length === 0 || !isGated(write, scope)) return [];
  const run = runId ? await world.get(Run, runId) : undefined;
  const working = await mountOfRun(run, world);
  enforce([mountBreakerIsClosed], { mount: working }, scope);

  const effect = events.find(({ type }) => type === EffectStarted.type);
  const mount = effect ? await world.get(Mount, `${effect.data.mountId}`) : working;
  if (!mount || mount.policyIds.length === 0) return [];
  const what = effect ? "effects" : "writes";
  const purse = { policies: await policiesOf(mount, world), run };
  const reason = overBudget(what, purse, now);
  if (!reason) return spend(what, purse, now);
  const opened = await tripMount(mount, { cause: "budget", reason, runId: run?.id }, scope);
  throw new Tripped(`${isWithinBudget(what, mount.id).blocks(purse, scope)}`, opened);
}

/** What `meter`, and then an effect's mode, would hold a write on `subject` to. It is for `explain`. */
export async function gateGuards(write: Write, subject: unknown, run: Run | undefined, scope: Scope) {
  const { world } = scope;
  const acting = write.effectOf?.(subject);
  const policies = acting ? await policiesOf(acting, world) : [];
  const guards: Guard<unknown>[] = [];
  if (isGated(write, scope)) {
    const working = await mountOfRun(run, world);
    if (working) guards.push(heldOn({ mount: working }, mountBreakerIsClosed));
    // In monitor, what would be an effect is a proposal, which is a write.
    const what = write.effectOf && !isMonitored(policies) ? "effects" : "writes";
    const paying = what === "effects" ? acting : working;
    if (paying)
      guards.push(
        heldOn({ policies: await policiesOf(paying, world), run }, isWithinBudget(what, paying.id)),
      );
  }
  return acting ? [...guards, heldOn(policies, appliesEffects)] : guards;
}
