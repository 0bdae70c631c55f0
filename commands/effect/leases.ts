import { EffectStarted } from "../../domain/effect/events.ts";
import { unknown } from "../../domain/effect/outcome.ts";
import { firstLeases } from "../../readmodels/effect/progress.ts";
import type { Chore } from "../chore.ts";
import { LEASE_MS } from "./admit.ts";
import { settle } from "./settle.ts";

const AT_ONCE = 100;

/** Closes the effects of a node that stopped before it could say how they went. */
export const expireLeases: Chore = {
  name: "expire-leases",
  wokenBy: [EffectStarted],
  wakesWithinMs: LEASE_MS,
  async run(scope, signal) {
    const lost = unknown("The server that was sending it recorded no outcome in time.");
    while (!signal.aborted) {
      const leases = await firstLeases(scope.world, AT_ONCE);
      const over = leases.filter(({ leaseEndsAt }) => leaseEndsAt <= scope.now);
      if (over.length === 0) return leases[0]?.leaseEndsAt;
      await Promise.all(over.map((lease) => settle(lease, lost, scope)));
    }
    return undefined;
  },
};
