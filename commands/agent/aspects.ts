import * as events from "../../domain/agent/events.ts";
import { mayEditAgent, type OwnedAgent } from "../../domain/agent/guards.ts";
import { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { isMember } from "../../domain/team/state.ts";
import { agentSubject } from "../../readmodels/agent/subject.ts";
import { aspect, guarded, NOTHING, type Restoring, reverses } from "../undo/aspect.ts";
import { relist } from "./listing.ts";
import { release } from "./publish.ts";

const ofOwnAgent = {
  entity: Agent,
  erased: ({ deletedAt }: Agent) => deletedAt !== null,
  open: (id: string, scope: Restoring) => guarded(agentSubject, id, scope, mayEditAgent),
};

export const display = aspect("display", {
  ...ofOwnAgent,
  value: (agent) => agent?.manifest.display ?? null,
  restore: ({ id: agentId, before }) =>
    before
      ? {
          does: "restore its display",
          events: [events.AgentDisplaySet.of({ agentId, display: before.manifest.display })],
        }
      : NOTHING,
});

export const listing = aspect("listing", {
  ...ofOwnAgent,
  grants: true,
  value: (agent) => ({ listed: agent?.listed ?? false, featured: agent?.featured ?? null }),
  async restore({ before }, agent, { world }) {
    const { listed = false, featured = null } = before ?? {};
    const wanted = { isPublished: listed === agent.listed ? undefined : listed, isFeatured: featured };
    return { does: "restore its listing", events: (await relist(agent, wanted, world)).events };
  },
});

export const archival = aspect("archival", {
  ...ofOwnAgent,
  value: (agent) => !agent || agent.archivedAt !== null,
  restore: (_reversal, { id: agentId, archivedAt }) =>
    archivedAt
      ? { does: "unarchive it", events: [events.AgentUnarchived.of({ agentId })] }
      : { does: "archive it", events: [events.AgentArchived.of({ agentId })] },
});

/** Whoever has left a team must not be writing its agent's brain again. */
const mayBePartOf = ({ ownerId, team }: OwnedAgent, { ownerId: accountId }: Artifact) =>
  team ? accountId === team.id || isMember(team, { accountId }) : accountId === ownerId;

const artifactsOf = ({ parts }: Agent, { world }: Restoring) =>
  world.all(
    Artifact,
    parts.map(({ artifactId }) => artifactId),
  );

/** An earlier manifest comes back as the next version, made of the same artifacts. Its display is put back apart. */
export const manifest = aspect("manifest", {
  ...ofOwnAgent,
  value: (agent) => (agent ? { ...agent.manifest, display: null, parts: agent.parts } : null),
  async restore({ id, before }, agent, scope) {
    if (!before) return NOTHING;
    const { parts, version } = before;
    const found = await artifactsOf(before, scope);
    for (const { artifactId, alias } of parts) {
      const artifact = found.get(artifactId);
      if (!artifact) return { stays: `Version ${version} needs ${alias}, which has been erased for good.` };
      if (!mayBePartOf(agent, artifact))
        throw refuse("FORBIDDEN", `Version ${version} needs ${alias}, which is not the agent owner's.`);
    }
    const shown = reverses(scope, display, id)?.before ?? agent;
    const earlier = { ...before.manifest, display: shown.manifest.display };
    return {
      does: `restore version ${version}`,
      events: await release(agent, { version: agent.version + 1, parts, manifest: earlier }, scope),
    };
  },
});

/** Whether the same undo takes back the publishing of the agent whose folder this is. */
export async function unpublishes(folderId: string, scope: Restoring): Promise<boolean> {
  const inFolder = ({ present }: { present?: Agent }) => present?.folderId === folderId;
  const earlier = scope.planned(manifest).find(inFolder)?.before;
  if (!earlier) return scope.planned(archival).some(inFolder);
  const found = await artifactsOf(earlier, scope);
  return earlier.parts.every(({ artifactId }) => found.has(artifactId));
}
