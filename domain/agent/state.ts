import { entity } from "../entity.ts";
import {
  AgentArchived,
  AgentCreated,
  AgentDeleted,
  AgentDisplaySet,
  AgentFeatured,
  AgentListed,
  AgentPublished,
  AgentUnarchived,
  AgentUnlisted,
  PartsReplaced,
} from "./events.ts";
import type { Manifest } from "./manifest.ts";
import type { Part } from "./parts.ts";

export interface Agent {
  id: string;
  /** The account that made it. Where a team owns the agent, that gives the account no right to it. */
  ownerId: string;
  teamId: string | null;
  slug: string;
  version: number;
  manifest: Manifest;
  parts: Part[];
  /** Any account may find, load and fork it. */
  listed: boolean;
  /** Higher weights come first in the listing. */
  featured: number | null;
  folderId: string;
  parentId: string | null;
  createdAt: string;
  updatedAt: string;
  archivedAt: string | null;
  /** A deleted agent stays, emptied, for the sake of the mounts and sessions that name it. */
  deletedAt: string | null;
}

const blankManifest = (slug: string): Manifest => ({
  slug,
  display: { displayName: slug },
  brain: { artifacts: [] },
});

export const Agent = entity<Agent>("agent", {
  owner: (agent) => (agent.teamId ? null : agent.ownerId),
  evolve: (on) => [
    on.create(AgentCreated, "agentId", ({ ownerId, teamId, slug, folderId, parentId }, { occurredAt }) => ({
      ownerId,
      teamId,
      slug,
      version: 0,
      manifest: blankManifest(slug),
      parts: [],
      listed: false,
      featured: null,
      folderId,
      parentId,
      createdAt: occurredAt,
      updatedAt: occurredAt,
      archivedAt: null,
      deletedAt: null,
    })),
    on.change(AgentPublished, "agentId", (agent, { version, parts, manifest }, { occurredAt }) => ({
      version,
      parts,
      manifest: manifest ?? blankManifest(agent.slug),
      updatedAt: occurredAt,
    })),
    on.change(AgentDisplaySet, "agentId", ({ manifest }, { display = manifest.display }, { occurredAt }) => ({
      manifest: { ...manifest, display },
      updatedAt: occurredAt,
    })),
    on.change(PartsReplaced, "agentId", (_agent, { parts }) => ({ parts })),
    on.change(AgentListed, "agentId", () => ({ listed: true })),
    on.change(AgentUnlisted, "agentId", () => ({ listed: false })),
    on.change(AgentFeatured, "agentId", (_agent, { weight }) => ({ featured: weight })),
    on.change(AgentArchived, "agentId", (_agent, _data, { occurredAt }) => ({ archivedAt: occurredAt })),
    on.change(AgentUnarchived, "agentId", () => ({ archivedAt: null })),
    on.change(AgentDeleted, "agentId", ({ slug }, _data, { occurredAt }) => ({
      manifest: blankManifest(slug),
      parts: [],
      listed: false,
      featured: null,
      updatedAt: occurredAt,
      deletedAt: occurredAt,
    })),
  ],
});
