import { mountBreakerIsClosed } from "../breaker/guards.ts";
import type { Guard } from "../guard.ts";
import type { Mount } from "../mount/state.ts";

export const hasItsAgent: Guard<{ mount: Mount }> = {
  code: "MOUNT_DETACHED",
  holds: "The mount still has its agent.",
  blocks: ({ mount }) =>
    mount.detachedAt !== null && `The agent ${mount.agentSlug} has been deleted by its owner.`,
};

/** `admit` holds every effect to these. An operation lists them too, so that `explain` shows them. */
export const mayCauseEffects: Guard<{ mount: Mount }>[] = [hasItsAgent, mountBreakerIsClosed];
