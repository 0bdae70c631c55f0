import Type from "typebox";
import { Fields, Uuid } from "../../domain/schema.ts";
import { ownsTeam } from "../../domain/team/guards.ts";
import { leave } from "../../domain/team/membership.ts";
import { Team, TeamInvitation } from "../../domain/team/state.ts";
import { AccountReference, accountSubject } from "../../readmodels/account/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { write } from "../operation.ts";

const Left = Type.Object({
  ok: Type.Literal(true),
  id: Uuid,
  slug: Type.String(),
  agent_id: Type.String(),
  team_deleted: Type.Boolean(),
});

async function leaving(team: Team, memberId: string, { world }: Scope) {
  const { id, slug } = team;
  return {
    events: leave(team, memberId, await world.find(TeamInvitation, { teamId: id, inviterId: memberId })),
    answer: async () => ({
      ok: true as const,
      id,
      slug,
      agent_id: memberId,
      team_deleted: !(await world.get(Team, id)),
    }),
  };
}

export const leaveTeam = write({
  name: "team.leave",
  summary: "Leave a team. It is deleted when its last member leaves.",
  routes: ["POST /v0/teams/:team/leave"],
  access: "account",
  input: Fields({ team: TeamReference }),
  output: Left,
  on: { team: teamSubject },
  decide: ({ subject: team }, scope) => leaving(team, scope.caller.accountId, scope),
});

export const remove = write({
  name: "team.remove",
  summary: "Remove a member from a team.",
  routes: ["DELETE /v0/teams/:team/members/:agentId"],
  access: "account",
  input: Fields({ team: TeamReference, agentId: AccountReference }),
  output: Left,
  on: { team: teamSubject },
  guards: [ownsTeam],
  decide: async ({ input, subject: team }, scope) =>
    leaving(team, (await resolve(accountSubject, input.agentId, scope)).id, scope),
});
