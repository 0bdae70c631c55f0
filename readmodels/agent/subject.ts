import { canEdit, canLoad, type OwnedAgent } from "../../domain/agent/guards.ts";
import type { Owner } from "../../domain/agent/publish.ts";
import { Agent } from "../../domain/agent/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { Membership } from "../../domain/team/state.ts";
import { aliasOf, findAccount } from "../account/subject.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { resolve, type Subject, scopedName } from "../subject.ts";
import { findTeam, teamOf, teamSubject } from "../team/subject.ts";

export const AgentReference = Reference("An agent's slug, `~owner/slug`, `_team/slug`, or its id.");

/** The caller's own agents, their teams', and listed ones. `mayEditAgent` tells the last from the others. */
export const agentSubject: Subject<OwnedAgent> = {
  kind: "agent",
  missing: "IMPRINT_NOT_LOADABLE",
  async find(reference, scope) {
    const found = isBareSlug(reference)
      ? await bySlug(reference, scope)
      : await findAgent(scope.world, reference);
    const agent = found && (await withOwner(found, scope.world));
    return agent && canLoad(agent, scope.caller) ? agent : undefined;
  },
  id: (agent) => agent.id,
};

/** The same, for what only those who may edit an agent can see. */
export const ownAgentSubject: Subject<OwnedAgent> = {
  kind: "agent",
  async find(reference, scope) {
    const agent = await agentSubject.find(reference, scope);
    return agent && canEdit(agent, scope.caller) ? agent : undefined;
  },
  id: (agent) => agent.id,
};

/** Every agent that has not been deleted, to an admin. */
export const anyAgentSubject: Subject<Agent> = {
  kind: "agent",
  async find(reference, { world, caller }) {
    if (!caller.admin) return undefined;
    if (isBareSlug(reference))
      return theOnly(await world.find(Agent, { slug: reference, deletedAt: null }), world);
    const agent = await findAgent(world, reference);
    return agent?.deletedAt ? undefined : agent;
  },
  id: (agent) => agent.id,
};

/** The owner that a caller acts for: one of their teams if they name it, else themselves. */
export const callerOrTeam = async (
  team: string | undefined,
  scope: Scope<AccountCaller>,
): Promise<Owner> => ({
  ownerId: scope.caller.accountId,
  teamId: team === undefined ? null : (await resolve(teamSubject, team, scope)).id,
});

export const withOwner = async (agent: Agent, world: World): Promise<OwnedAgent> => ({
  ...agent,
  team: await teamOf(agent, world),
});

/** The agent that a mount or a session names. It may have been deleted or unlisted since: see `mayLoadAgent`. */
export const referredAgent = async (world: World, id: string) =>
  withOwner(await referred(world, Agent, id), world);

/** What a team, or else an account, owns: to be matched against agents. */
export const ownedBy = ({ ownerId, teamId }: Owner): Partial<Agent> =>
  teamId ? { teamId, deletedAt: null } : { ownerId, teamId, deletedAt: null };

export const agentOf = (world: World, owner: Owner, slug: string) =>
  world.one(Agent, { ...ownedBy(owner), slug });

const isBareSlug = (reference: string) => !isUuid(reference) && !reference.includes("/");

/** By an id, `~owner/slug` or `_team/slug`, whoever asks. */
async function findAgent(world: World, reference: string): Promise<Agent | undefined> {
  if (isUuid(reference)) return world.get(Agent, reference);
  const { owner, team: teamSlug, name: slug } = scopedName(reference);
  if (teamSlug) {
    const team = await findTeam(world, teamSlug);
    return team && agentOf(world, { ownerId: team.ownerId, teamId: team.id }, slug);
  }
  const account = owner ? await findAccount(world, owner) : undefined;
  return account && agentOf(world, { ownerId: account.id, teamId: null }, slug);
}

/** The name that means this agent to everybody. */
export async function fullName({ team, ownerId, slug }: OwnedAgent, world: World): Promise<string> {
  return team ? `_${team.slug}/${slug}` : `~${(await aliasOf(world, ownerId)) ?? ownerId}/${slug}`;
}

/** The caller's own, or else their teams', or else a listed one. */
async function bySlug(slug: string, { world, caller: { accountId: ownerId } }: Scope) {
  if (ownerId) {
    const own = await agentOf(world, { ownerId, teamId: null }, slug);
    if (own) return own;
    const memberships = await world.find(Membership, { accountId: ownerId });
    const found = await Promise.all(
      memberships.map(({ teamId }) => agentOf(world, { ownerId, teamId }, slug)),
    );
    const ofTeams = found.filter((agent) => agent !== undefined);
    if (ofTeams.length > 0) return theOnly(ofTeams, world);
  }
  return theOnly(await world.find(Agent, { slug, listed: true }), world);
}

async function theOnly(agents: Agent[], world: World): Promise<Agent | undefined> {
  if (agents.length <= 1) return agents[0];
  const names = await Promise.all(
    agents.slice(0, 10).map(async (agent) => fullName(await withOwner(agent, world), world)),
  );
  throw refuse("AMBIGUOUS_AGENT_SLUG", `More than one agent has that slug: ${names.sort().join(", ")}.`);
}
