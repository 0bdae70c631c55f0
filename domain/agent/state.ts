import { entity } from "../entity.ts";
import { AgentCreated, AgentPublished, type BrainPart } from "./events.ts";
import type { Manifest } from "./manifest.ts";

export interface Agent {
  id: string;
  ownerId: string;
  slug: string;
  version: number;
  manifest: Manifest;
  brain: BrainPart[];
  /** The artifact that each new mount's context is cloned from. */
  starterId: string | null;
  createdAt: string;
  updatedAt: string;
}

const blankManifest = (slug: string): Manifest => ({
  slug,
  display: { displayName: slug },
  brain: { artifacts: [] },
});

export const Agent = entity<Agent>("agent", {
  owner: (agent) => agent.ownerId,
  evolve: (on) => [
    on.create(AgentCreated, "agentId", ({ ownerId, slug }, { occurredAt }) => ({
      ownerId,
      slug,
      version: 0,
      manifest: blankManifest(slug),
      brain: [],
      starterId: null,
      createdAt: occurredAt,
      updatedAt: occurredAt,
    })),
    on.change(
      AgentPublished,
      "agentId",
      (agent, { version, brain, starterId, manifest }, { occurredAt }) => ({
        version,
        brain,
        starterId,
        manifest: manifest ?? blankManifest(agent.slug),
        updatedAt: occurredAt,
      }),
    ),
  ],
});
