import { ArtifactMoved } from "../artifact/events.ts";
import { moveArtifact } from "../artifact/lifecycle.ts";
import type { Artifact } from "../artifact/state.ts";
import type { NewEvent } from "../event.ts";
import { FolderCreated } from "../folder/events.ts";
import type { Mint } from "../mint.ts";
import { ArtifactShared } from "../team/events.ts";
import { AgentCreated, AgentFeatured, AgentListed, AgentUnlisted } from "./events.ts";
import type { Agent } from "./state.ts";

export type Owner = Pick<Agent, "ownerId" | "teamId">;

/** Where an agent's artifacts go. */
export type Home = Owner & Pick<Agent, "id" | "folderId">;

/** No slug that a person can choose has a space, so this one is always free. */
const folderFor = ({ ownerId, teamId }: Owner, slug: string, folderId: string) =>
  FolderCreated.of({
    folderId,
    accountId: teamId ? null : ownerId,
    teamId,
    slug: `Agent: ${slug}`,
    kind: "agent",
  });

export function createAgent(owner: Owner, slug: string, parentId: string | null, mint: Mint) {
  const home: Home = { ...owner, id: mint.id(), folderId: mint.id() };
  const { id: agentId, ownerId, teamId, folderId } = home;
  const created = AgentCreated.of({ agentId, ownerId, teamId, slug, folderId, parentId });
  return { home, events: [folderFor(owner, slug, folderId), created] };
}

/** Puts an artifact in the agent's folder, which shares it with the agent's team. */
export function file({ id: artifactId, folderId, teamIds }: Filed, home: Home): NewEvent[] {
  const { teamId } = home;
  return [
    ...(folderId === home.folderId ? [] : [ArtifactMoved.of({ artifactId, folderId: home.folderId })]),
    ...(teamId && !teamIds.includes(teamId) ? [ArtifactShared.of({ artifactId, teamId })] : []),
  ];
}

type Filed = Pick<Artifact, "id" | "folderId" | "teamIds">;

export const unfile = (artifact: Artifact) => moveArtifact(artifact, null);

export function setListing(
  { id: agentId, listed, featured }: Pick<Agent, "id" | "listed" | "featured">,
  wanted: { listed?: boolean; featured?: number | null },
): NewEvent[] {
  const { listed: list = listed, featured: weight = featured } = wanted;
  return [
    ...(list === listed ? [] : [(list ? AgentListed : AgentUnlisted).of({ agentId })]),
    ...(weight === featured ? [] : [AgentFeatured.of({ agentId, weight })]),
  ];
}
