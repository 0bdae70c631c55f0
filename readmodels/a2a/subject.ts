import type { DeployedMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import type { Settings } from "../../domain/settings.ts";
import { held } from "../mount/subject.ts";
import type { Subject } from "../subject.ts";

/** A mount that answers A2A. Anybody who has its id finds it, which gives them no right to ask it anything. */
export const exposedMountSubject: Subject<DeployedMount> = {
  kind: "mount",
  async find(id, { world }) {
    const found = await world.get(Mount, id);
    const mount = found?.a2a ? await held(found, world) : undefined;
    return mount?.agent ? { ...mount, agent: mount.agent } : undefined;
  },
  id: (mount) => mount.id,
};

/** It ends in a slash, since clients look for the card relative to it. */
export const agentUrl = (mountId: string, { publicUrl }: Settings) => `${publicUrl}/a2a/${mountId}/`;
