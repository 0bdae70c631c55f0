import type { AccountCaller } from "../../domain/caller.ts";
import { EffectStarted } from "../../domain/effect/events.ts";
import { mayCauseEffects } from "../../domain/effect/guards.ts";
import type { NewEvent } from "../../domain/event.ts";
import { enforce } from "../../domain/guard.ts";
import type { Mount } from "../../domain/mount/state.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { later } from "../../domain/time.ts";
import type { Deciding, Decision } from "../operation.ts";
import type { Effect, EffectKind } from "./kind.ts";

/** Long enough to send, and then to get the outcome past a busy writer. */
export const LEASE_MS = 60_000;

interface Wanted<Request> {
  mount: Mount;
  request: Request;
  /** What commits with the start, such as the use of a quota. */
  events?: NewEvent[];
}

/** The one place where an effect is allowed to start. */
export function admit<Request extends JsonObject, Result>(
  kind: EffectKind<Request, Result>,
  { mount, request, events = [] }: Wanted<Request>,
  scope: Deciding<AccountCaller>,
): Decision<Effect<Request>> {
  enforce(mayCauseEffects, { mount }, scope);
  const name = { effectId: scope.mint.id(), mountId: mount.id };
  const leaseEndsAt = later(scope.now, LEASE_MS);
  return {
    events: [...events, EffectStarted.of({ ...name, kind: kind.name, leaseEndsAt, request })],
    answer: () => ({ ...name, accountId: scope.caller.accountId, request }),
  };
}
