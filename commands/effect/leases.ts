import { EffectStarted } from "../../domain/effect/events.ts";
import { unknown } from "../../domain/effect/outcome.ts";
import { firstLeases } from "../../readmodels/effect/progress.ts";
import { type Chore, whileDue } from "../chore.ts";
import { LEASE_MS } from "./admit.ts";
import { settle } from "./settle.ts";

const AT_ONCE = 100;
const LOST = unknown("The server that was sending it recorded no outcome in time.");

/** Closes the effects of a node that stopped before it could say how they went. */
export const expireLeases: Chore = {
  name: "expire-leases",
  wokenBy: [EffectStarted],
  wakesWithinMs: LEASE_MS,
  run: (scope, signal) =>
    whileDue(scope.now, signal, {
      soonest: () => firstLeases(scope.world, AT_ONCE),
      act: (lease) => settle(lease, LOST, scope),
    }),
};
