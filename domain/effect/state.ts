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
}

const released = ({ leases }: Outbox, { effectId }: { effectId: string }) => ({
  leases: leases.filter((lease) => lease.effectId !== effectId),
});

/** It is a part of the subject `mount`, so that effects are in the mount's audit and are erased with it. */
export const Outbox = entity<Outbox>("mount", {
  owner: (outbox) => outbox.ownerId,
  evolve: (on) => [
    on.create(AgentMounted, "mountId", ({ ownerId }) => ({ ownerId, leases: [] })),
    on.change(EffectStarted, "mountId", ({ leases }, { effectId }, { runId }) => ({
      leases: [...leases, { effectId, runId }],
    })),
    on.change(EffectSucceeded, "mountId", released),
    on.change(EffectFailed, "mountId", released),
    on.change(EffectLost, "mountId", released),
    on.change(Unmounted, "mountId", () => null),
  ],
});
