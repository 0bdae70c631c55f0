import type { Guard } from "../guard.ts";
import type { Team } from "./state.ts";

/** A team's members are loaded with it, and with every artifact that is shared with it. */
export const MAX_MEMBERS = 1000;

export const ownsTeam: Guard<Team> = {
  code: "FORBIDDEN",
  holds: "The account owns the team.",
  blocks: (team, { caller }) => team.ownerId !== caller.accountId && "Only the team's owner may do that.",
};

export const hasRoom: Guard<Team> = {
  code: "TEAM_FULL",
  holds: "The team has room for another member.",
  blocks: (team) => team.members.length >= MAX_MEMBERS && `A team has at most ${MAX_MEMBERS} members.`,
};
