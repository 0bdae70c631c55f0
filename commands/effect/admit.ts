import type { AccountCaller } from "../../domain/caller.ts";
import { EffectStarted } from "../../domain/effect/events.ts";
import { mayCauseEffects } from "../../domain/effect/guards.ts";
import { enforce } from "../../domain/guard.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { isMonitored } from "../../domain/policy/guards.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { later } from "../../domain/time.ts";
import { policiesOf } from "../../readmodels/policy/view.ts";
import { hold } from "../approval/hold.ts";
import type { Deciding, Decision } from "../operation.ts";
import type { Effect, EffectKind } from "./kind.ts";

/** Long enough to send, and then to get the outcome past a busy writer. */
export const LEASE_MS = 60_000;

interface Wanted<Request> {
  mount: Mount;
  request: Request;
}

/** Starts an effect, or in `monitor` makes a proposal of it. */
export async function admit<Request extends JsonObject, Result>(
  kind: EffectKind<Request, Result>,
  wanted: Wanted<Request>,
  scope: Deciding<AccountCaller>,
): Promise<Decision<Effect<Request>>> {
  const { mount, request } = wanted;
  if (!isMonitored(await policiesOf(mount, scope.world))) {
    const { events, effect } = await start(kind, wanted, scope.mint.id(), scope);
    return { events, answer: () => effect };
  }
  const { proposalId: effectId, events } = await proposeEffect(kind, wanted, scope);
  const { accountId } = scope.caller;
  return { events, answer: () => ({ effectId, mountId: mount.id, accountId, request, proposed: true }) };
}

/** The one place where an effect starts. Only `admit` and an operator's approval come here. */
export async function start<Request extends JsonObject, Result>(
  kind: EffectKind<Request, Result>,
  { mount, request: asked }: Wanted<Request>,
  effectId: string,
  scope: Deciding<AccountCaller>,
) {
  enforce(mayCauseEffects, { mount }, scope);
  const { events, request } = await kind.begin(asked, mount, scope);
  const name = { effectId, mountId: mount.id };
  const leaseEndsAt = later(scope.now, LEASE_MS);
  return {
    events: [...events, EffectStarted.of({ ...name, kind: kind.name, leaseEndsAt, request })],
    effect: { ...name, accountId: scope.caller.accountId, request },
  };
}

/** The start is rehearsed, so that no operator is asked about what could not be sent. */
export async function proposeEffect<Request extends JsonObject, Result>(
  kind: EffectKind<Request, Result>,
  wanted: Wanted<Request>,
  scope: Deciding<AccountCaller>,
) {
  await start(kind, wanted, scope.mint.id(), scope);
  return hold({ ...wanted, kind: kind.name, summary: kind.summary(wanted.request) }, scope);
}
