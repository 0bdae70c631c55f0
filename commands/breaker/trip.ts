import { BREAKER_EVENTS } from "../../domain/breaker/events.ts";
import type { Breaker } from "../../domain/breaker/state.ts";
import { turnsOf, volleyAfter } from "../../domain/breaker/volley.ts";
import { Outbox } from "../../domain/effect/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Mount } from "../../domain/mount/state.ts";
import { plural } from "../../domain/text.ts";
import type { TeamedThread } from "../../domain/thread/collaborators.ts";
import { type Breakable, breakableMount, breakableThread } from "../../readmodels/breaker/subject.ts";
import { held } from "../../readmodels/mount/subject.ts";
import { referred } from "../../readmodels/scope.ts";
import type { Deciding } from "../operation.ts";
import { tellOperators } from "../operator/tell.ts";

interface Why {
  cause: Breaker["cause"];
  reason: string;
  runId?: string;
}

/** The events that open a breaker and tell its operators, unless it is open already. */
export async function trip({ kind, id, breaker, accounts }: Breakable, why: Why, scope: Deciding) {
  if (breaker) return [];
  const notice = { type: "breaker.opened", data: { subject: `${kind}:${id}`, cause: why.cause } };
  return [BREAKER_EVENTS[kind].Opened.of({ id, ...why }), ...(await tellOperators(accounts, notice, scope))];
}

export const tripMount = async (mount: Mount, why: Why, scope: Deciding) =>
  trip(await breakableMount(await held(mount, scope.world), scope.world), why, scope);

/** What commits with an effect that has not gone well. */
export async function afterFailedEffect(mountId: string, scope: Deciding): Promise<NewEvent[]> {
  const { world, settings } = scope;
  const failures = (await referred(world, Outbox, mountId)).failures + 1;
  if (failures < settings.limits.failedEffects) return [];
  const reason = `${plural(failures, "effect")} in a row did not succeed.`;
  return tripMount(await referred(world, Mount, mountId), { cause: "failed_effects", reason }, scope);
}

/** What commits with a message. The one that completes a loop is still delivered. */
export async function afterMessage(
  thread: TeamedThread,
  crossed: boolean,
  scope: Deciding,
): Promise<NewEvent[]> {
  const { world, caller, settings, now } = scope;
  const turns = turnsOf(volleyAfter(thread.volley, crossed, { ...caller, position: 0, occurredAt: now }));
  if (turns < settings.limits.threadTurns) return [];
  const reason = "Agents kept answering each other, with no pause and no person.";
  return trip(await breakableThread(thread, world), { cause: "loop", reason }, scope);
}
