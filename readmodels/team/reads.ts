import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Fields, Nullable, PageSize, Time } from "../../domain/schema.ts";
import { TeamSlug } from "../../domain/team/membership.ts";
import type { Team } from "../../domain/team/state.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { TeamReference, teamIdsOf, teamSubject } from "./subject.ts";
import { teams } from "./tables.ts";
import { Role, roleIn, TeamView, teamView } from "./view.ts";

const list = read({
  name: "team.list",
  summary: "List the teams that you are in, by slug.",
  routes: ["GET /v0/teams"],
  access: "account",
  input: Fields({ after: Type.Optional(TeamSlug), limit: PageSize(1000, 1000) }),
  output: Type.Array(TeamView),
  async handle({ after, limit = 1000 }, { world, caller }) {
    const found = await world.query<Team>(sql`
      select ${teams.fields} from teams
      where id in ${teamIdsOf(caller.accountId)} ${andIf(after, sql`slug > ${after}`)}
      order by slug
      limit ${limit}`);
    return found.map((team) => teamView(team, caller));
  },
});

const Member = Type.Object({
  agent_id: Type.String(),
  alias: Nullable(Type.String()),
  role: Role,
  joined_at: Time,
});

const show = read({
  name: "team.show",
  summary: "Show a team and its members.",
  routes: ["GET /v0/teams/:team"],
  access: "account",
  input: Fields({ team: TeamReference }),
  output: Type.Object({ ...TeamView.properties, members: Type.Array(Member) }),
  async handle(input, scope) {
    const team = await resolve(teamSubject, input.team, scope);
    const found = await scope.world.query<Omit<Static<typeof Member>, "role">>(sql`
      select account_id as agent_id, alias, joined_at
      from team_members join accounts on accounts.id = account_id
      where team_id = ${team.id}
      order by team_members.position`);
    const members = found.map((member) => ({ ...member, role: roleIn(team, member.agent_id) }));
    return { ...teamView(team, scope.caller), members };
  },
});

export const teamReads = [list, show];
