import { mountBreakerIsClosed } from "../breaker/guards.ts";
import type { Guard } from "../guard.ts";
import { hasItsAgent } from "../mount/rights.ts";
import type { Mount } from "../mount/state.ts";

/** `admit` holds every effect to these. An operation lists them too, so that `explain` shows them. */
export const mayCauseEffects: Guard<{ mount: Mount }>[] = [hasItsAgent, mountBreakerIsClosed];
