import Type, { type Static } from "typebox";
import { Manifest } from "../../domain/agent/manifest.ts";
import { Agent } from "../../domain/agent/state.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { publisherOf } from "../publisher/subject.ts";
import { referred, type World } from "../scope.ts";
import { fullName, withOwner } from "./subject.ts";

export const AgentView = Type.Object({
  id: Uuid,
  slug: Type.String(),
  /** `~owner/slug` or `_team/slug`. */
  name: Type.String(),
  publishedVersion: Count,
  manifestVersion: Count,
  ownerAgentId: Nullable(Type.String()),
  ownerTeamId: Nullable(Uuid),
  isPublished: Type.Boolean(),
  isFeatured: Nullable(Type.Integer()),
  publisherId: Nullable(Uuid),
  forkedFrom: Nullable(Uuid),
  folderId: Uuid,
  manifest: Manifest,
  createdAt: Time,
  updatedAt: Time,
  archivedAt: Nullable(Time),
});
export type AgentView = Static<typeof AgentView>;

export async function agentView(agent: Agent, world: World): Promise<AgentView> {
  const { id, slug, teamId, folderId, manifest, createdAt, updatedAt, archivedAt } = agent;
  return {
    id,
    slug,
    name: await fullName(await withOwner(agent, world), world),
    publishedVersion: agent.version,
    manifestVersion: 1,
    ownerAgentId: teamId ? null : agent.ownerId,
    ownerTeamId: teamId,
    isPublished: agent.listed,
    isFeatured: agent.featured,
    publisherId: agent.listed ? ((await publisherOf(world, agent))?.id ?? null) : null,
    forkedFrom: agent.parentId,
    folderId,
    manifest,
    createdAt,
    updatedAt,
    archivedAt,
  };
}

/** An answer that shows the agent as the command has left it. */
export const showingAgent = (id: string, world: World) => async () =>
  agentView(await referred(world, Agent, id), world);
