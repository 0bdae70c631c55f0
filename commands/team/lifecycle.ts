import Type from "typebox";
import { Fields, Line, Uuid } from "../../domain/schema.ts";
import { ownsTeam } from "../../domain/team/guards.ts";
import { createTeam, disband, TeamSlug, transfer } from "../../domain/team/membership.ts";
import { Team, TeamInvitation } from "../../domain/team/state.ts";
import { AccountReference, accountSubject } from "../../readmodels/account/subject.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { TeamView, teamView } from "../../readmodels/team/view.ts";
import { write } from "../operation.ts";

/** An answer that shows the team as the command has left it. */
export const showing =
  (teamId: string, { world, caller }: Scope) =>
  async () =>
    teamView(await referred(world, Team, teamId), caller);

export const create = write({
  name: "team.create",
  summary: "Start a team, as its owner and first member.",
  routes: ["POST /v0/teams"],
  access: "account",
  input: Fields({
    slug: TeamSlug,
    name: Type.Optional(Line(200)),
    description: Type.Optional(Type.String({ maxLength: 2000 })),
  }),
  output: TeamView,
  async decide({ input }, scope) {
    const { world, caller, mint } = scope;
    const holder = await world.one(Team, { slug: input.slug });
    const { teamId, events } = createTeam({ ...input, ownerId: caller.accountId }, holder, mint);
    return { events, answer: showing(teamId, scope) };
  },
});

export const handOver = write({
  name: "team.transfer",
  summary: "Make another member the team's owner.",
  routes: ["POST /v0/teams/:team/transfer"],
  access: "account",
  input: Fields({ team: TeamReference, agentId: AccountReference }),
  output: TeamView,
  on: { team: teamSubject },
  guards: [ownsTeam],
  async decide({ input, subject: team }, scope) {
    const heir = await resolve(accountSubject, input.agentId, scope);
    return { events: transfer(team, heir.id), answer: showing(team.id, scope) };
  },
});

export const deleteTeam = write({
  name: "team.delete",
  summary: "Delete a team. Its memberships and shares end, and the artifacts stay with their owners.",
  routes: ["DELETE /v0/teams/:team"],
  access: "account",
  input: Fields({ team: TeamReference }),
  output: Type.Object({ ok: Type.Literal(true), id: Uuid, slug: Type.String() }),
  on: { team: teamSubject },
  guards: [ownsTeam],
  decide: async ({ subject: team }, { world }) => ({
    events: disband(team, await world.find(TeamInvitation, { teamId: team.id })),
    answer: () => ({ ok: true as const, id: team.id, slug: team.slug }),
  }),
});
