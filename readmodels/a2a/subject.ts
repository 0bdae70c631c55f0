import type { DeployedMount } from "../../domain/mount/rights.ts";
import type { Settings } from "../../domain/settings.ts";
import { findMount } from "../mount/subject.ts";
import type { Subject } from "../subject.ts";

/** A mount that answers A2A. Anybody who has its id finds it, which gives them no right to ask it anything. */
export const exposedMountSubject: Subject<DeployedMount> = {
  kind: "mount",
  async find(id, { world }) {
    const mount = await findMount(world, id);
    return mount?.a2a && mount.agent ? { ...mount, agent: mount.agent } : undefined;
  },
  id: (mount) => mount.id,
};

/** It ends in a slash, since clients look for the card relative to it. */
export const agentUrl = (mountId: string, { publicUrl }: Settings) => `${publicUrl}/a2a/${mountId}/`;
