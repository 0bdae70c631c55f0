import sql, { type Sql } from "sql-template-tag";
import { isUuid, Reference } from "../../domain/schema.ts";
import { isMember, Team } from "../../domain/team/state.ts";
import type { World } from "../scope.ts";
import type { Subject } from "../subject.ts";

export const TeamReference = Reference("A team's slug or id.");

export const findTeam = (world: World, slugOrId: string) =>
  isUuid(slugOrId) ? world.get(Team, slugOrId) : world.one(Team, { slug: slugOrId });

/** A team is hidden from all but its members, so resolving one proves that the caller is in it. */
export const teamSubject: Subject<Team> = {
  kind: "team",
  missing: "TEAM_NOT_FOUND",
  async find(reference, { world, caller }) {
    const team = await findTeam(world, reference.toLowerCase());
    return team && isMember(team, caller) ? team : undefined;
  },
  id: (team) => team.id,
};

/** Those of the teams that have not been deleted. */
export async function teamsWith(world: World, ids: string[]): Promise<Team[]> {
  const found = await Promise.all(ids.map((id) => world.get(Team, id)));
  return found.filter((team) => team !== undefined);
}

/** A subquery for the ids of an account's teams, as in `team_id in ${teamIdsOf(accountId)}`. */
export const teamIdsOf = (accountId: string | Sql) =>
  sql`(select team_id from team_members where account_id = ${accountId})`;

/** The team that something belongs to, if it has one that is not deleted. */
export const teamOf = async ({ teamId }: { teamId: string | null }, world: World) =>
  (teamId && (await world.get(Team, teamId))) || null;
