import { ProposalClosed, ProposalMade } from "../approval/events.ts";
import { MountBreakerCleared } from "../breaker/events.ts";
import { entity } from "../entity.ts";
import { AgentMounted, Unmounted } from "../mount/events.ts";
import { EffectFailed, EffectLost, EffectStarted, EffectSucceeded } from "./events.ts";

/** The right of one node to carry an effect out, and to say how it went. */
export interface Lease {
  effectId: string;
  runId: string;
}

/** The effects that a mount has in flight. Its id is the mount's. */
export interface Outbox {
  id: string;
  ownerId: string | null;
  leases: Lease[];
  /** Effects that have not gone well since the last that did, or since its breaker was cleared. */
  failures: number;
}

const released = ({ leases }: Outbox, { effectId }: { effectId: string }) => ({
  leases: leases.filter((lease) => lease.effectId !== effectId),
});

const missed = (outbox: Outbox, effect: { effectId: string }) => ({
  ...released(outbox, effect),
  failures: outbox.failures + 1,
});

/** It is a part of the subject `mount`, so that effects are in the mount's audit and are erased with it. */
export const Outbox = entity<Outbox>("mount", {
  owner: (outbox) => outbox.ownerId,
  evolve: (on) => [
    on.create(AgentMounted, "mountId", ({ ownerId }) => ({ ownerId, leases: [], failures: 0 })),
    on.change(EffectStarted, "mountId", ({ leases }, { effectId }, { runId }) => ({
      leases: [...leases, { effectId, runId }],
    })),
    on.change(EffectSucceeded, "mountId", (outbox, effect) =>
      effect.faulty ? missed(outbox, effect) : { ...released(outbox, effect), failures: 0 },
    ),
    on.change(EffectFailed, "mountId", missed),
    on.change(EffectLost, "mountId", missed),
    on.change(MountBreakerCleared, "id", () => ({ failures: 0 })),
    // These change nothing here, but what they hold is the mount's, and must be erased with it.
    on.change(ProposalMade, "mountId", () => ({})),
    on.change(ProposalClosed, "mountId", () => ({})),
    on.change(Unmounted, "mountId", () => null),
  ],
});
