import { PartsReplaced } from "../../domain/agent/events.ts";
import { unfile } from "../../domain/agent/publish.ts";
import { Agent } from "../../domain/agent/state.ts";
import { forkVersion } from "../../domain/artifact/fork.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { sharedLayer } from "../../domain/memory/layers.ts";
import { ArtifactUnshared, MemberLeft, TeamDeleted } from "../../domain/team/events.ts";
import { plural } from "../../domain/text.ts";
import { currentVersion } from "../../readmodels/artifact/content.ts";
import { cascade } from "../cascade.ts";

/** With the team gone, nobody could edit, unlist or erase its agents. */
const holdTheirTeam = cascade(TeamDeleted, async ({ teamId }, world) => {
  const { length } = await world.find(Agent, { teamId, deletedAt: null });
  if (length > 0) throw refuse("TEAM_HAS_AGENTS", `The team would end, but owns ${plural(length, "agent")}.`);
  return [];
});

/**
 * An artifact stays its owner's to change. So that whoever leaves a team cannot go on writing the brain of its
 * agent, the agent takes copies of their parts, which are the team's own.
 */
const copyLeaversParts = cascade(MemberLeft, async ({ teamId, memberId }, world, mint) => {
  const events: NewEvent[] = [];
  const replaced = new Map<string, Artifact>();
  const aliases = new Set<string>();
  const agents = await world.find(Agent, { teamId, deletedAt: null });
  for (const agent of agents) {
    const pinned = await world.all(
      Artifact,
      agent.parts.map(({ artifactId }) => artifactId),
    );
    const copies = new Map<string, string>();
    for (const original of [...pinned.values()].filter(({ ownerId }) => ownerId === memberId)) {
      const { id, title, alias: wanted } = original;
      const isFree =
        wanted && !aliases.has(wanted) && !(await world.one(Artifact, { ownerId: teamId, alias: wanted }));
      if (isFree) aliases.add(wanted);
      const draft = { ...sharedLayer(agent).keep(mint).keeping, title, alias: isFree ? wanted : undefined };
      const copy = forkVersion(draft, await currentVersion(world, id), mint);
      events.push(...copy.events);
      copies.set(id, copy.artifactId);
      replaced.set(id, original);
    }
    const parts = agent.parts.map((part) => ({
      ...part,
      artifactId: copies.get(part.artifactId) ?? part.artifactId,
    }));
    if (copies.size > 0) events.push(PartsReplaced.of({ agentId: agent.id, parts }));
  }
  for (const original of replaced.values()) {
    const { id: artifactId, attachedTo, folderId, teamIds } = original;
    if (!attachedTo && agents.some((agent) => agent.folderId === folderId)) events.push(...unfile(original));
    if (teamIds.includes(teamId)) events.push(ArtifactUnshared.of({ artifactId, teamId }));
  }
  return events;
});

export const agentCascades = [holdTheirTeam, copyLeaversParts];
