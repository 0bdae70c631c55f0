import { entity } from "../entity.ts";
import { AgentMounted } from "./events.ts";

export interface Mount {
  id: string;
  agentId: string;
  /** The agent's version when it was mounted. A newer one is drift. */
  agentVersion: number;
  ownerId: string;
  /** Null for the default mount. */
  name: string | null;
  contextId: string;
  createdAt: string;
}

export const Mount = entity<Mount>("mount", {
  owner: (mount) => mount.ownerId,
  evolve: (on) => [
    on.create(AgentMounted, "mountId", ({ agentId, agentVersion, ownerId, name, contextId }, origin) => ({
      agentId,
      agentVersion,
      ownerId,
      name,
      contextId,
      createdAt: origin.occurredAt,
    })),
  ],
});
