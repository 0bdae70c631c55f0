import type { Caller } from "../caller.ts";
import type { Guard } from "../guard.ts";
import { isMember, type Team } from "../team/state.ts";
import type { Agent } from "./state.ts";

/** An agent with the team that owns it: all that is needed to say what any caller may do. */
export interface OwnedAgent extends Agent {
  team: Team | null;
}

type Who = Pick<Caller, "accountId">;

export const canEdit = ({ ownerId, teamId, team, deletedAt }: OwnedAgent, who: Who) =>
  !deletedAt && (teamId ? team !== null && isMember(team, who) : ownerId === who.accountId);

export const canLoad = (agent: OwnedAgent, who: Who) => agent.listed || canEdit(agent, who);

/** For an agent that is reached through a mount, which outlives the right to load it. */
export const mayLoadAgent: Guard<OwnedAgent> = {
  code: "IMPRINT_NOT_LOADABLE",
  holds: "The agent is the account's own, its team's, or listed.",
  blocks: (agent, { caller }) =>
    !canLoad(agent, caller) &&
    `The agent ${agent.slug} ${agent.deletedAt ? "has been deleted" : "is no longer open to you"}.`,
};

export const mayEditAgent: Guard<OwnedAgent> = {
  code: "FORBIDDEN",
  holds: "The account owns the agent, or is in the team that does.",
  blocks: (agent, { caller }) =>
    !canEdit(agent, caller) && `Only its owner may do that to ${agent.slug}. You can fork it.`,
};

export const mayDeleteAgent: Guard<OwnedAgent> = {
  code: "FORBIDDEN",
  holds: "The account made the agent, or owns its team.",
  blocks: ({ ownerId, team }, { caller }) =>
    caller.accountId !== ownerId &&
    caller.accountId !== team?.ownerId &&
    "Only whoever made an agent, or the owner of its team, may delete it.",
};
