import sql, { type Sql } from "sql-template-tag";
import type { SharedArtifact } from "../../domain/artifact/rights.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { isMember } from "../../domain/team/state.ts";
import { roleOf } from "../../domain/workspace/rights.ts";
import type { Scope, World } from "../scope.ts";
import { teamIdsOf, teamsWith } from "../team/subject.ts";
import { includedFor, workspacesWith } from "../workspace/grants.ts";

export const withTeams = async (artifact: Artifact, world: World): Promise<SharedArtifact> => ({
  ...artifact,
  teams: await teamsWith(world, artifact.teamIds),
  workspaces: (await workspacesWith(world, Object.keys(artifact.placements))).filter((workspace) =>
    roleOf(workspace, artifact.ownerId),
  ),
});

/** A team is hidden from all but its members, so only the artifact's owner is told of every one. */
export async function teamSlugsOf(
  { teamIds, ownerId }: Artifact,
  { world, caller }: Scope,
): Promise<string[]> {
  const teams = await teamsWith(world, teamIds);
  return teams
    .filter((team) => ownerId === caller.accountId || isMember(team, caller))
    .map(({ slug }) => slug);
}

// The first comparison lets the planner use the partial index on `team_ids`.
const sharedWithAny = (ids: Sql) => sql`(artifacts.team_ids <> '[]' and artifacts.team_ids ?| ${ids})`;

/** A condition on `artifacts`: the row is shared with the team. */
export const sharedWith = (teamId: string) => sharedWithAny(sql`array[${teamId}::text]`);

/** A condition on `artifacts`: the row is shared with one of the account's teams. */
export const sharedWithTeamsOf = (accountId: string | Sql) =>
  sharedWithAny(sql`array${teamIdsOf(accountId)}::text[]`);

/** `canRead`, as a condition on `artifacts`. Lists and search show no artifact that fails it. */
export const grantedTo = (accountId: string | Sql) =>
  sql`(artifacts.owner_id = ${accountId} or ${sharedWithTeamsOf(accountId)} or ${includedFor(accountId)})`;
