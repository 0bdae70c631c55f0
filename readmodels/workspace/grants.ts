import sql, { type Sql } from "sql-template-tag";
import type { HeldWorkspace } from "../../domain/workspace/rights.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import type { World } from "../scope.ts";
import { teamIdsOf, teamOf } from "../team/subject.ts";

export const heldWorkspace = async (workspace: Workspace, world: World): Promise<HeldWorkspace> => ({
  ...workspace,
  team: await teamOf(workspace, world),
});

/** Those of the workspaces that exist. Checks nobody's rights. */
export async function workspacesWith(world: World, ids: string[]): Promise<HeldWorkspace[]> {
  const found = await Promise.all(ids.map((id) => world.get(Workspace, id)));
  return Promise.all(found.filter((each) => each !== undefined).map((each) => heldWorkspace(each, world)));
}

/** `roleOf`, as an expression on `workspaces`. */
export const roleIn = (account: string | Sql) => sql`(case
  when workspaces.owner_id = ${account} or exists (
    select from team_members where team_id = workspaces.team_id and account_id = ${account}) then 'admin'
  else workspaces.roles ->> ${account}::text end)`;

/** A condition on `workspaces` that follows its indexes: the account has some role in the row. */
export const openTo = (accountId: string | Sql) => sql`(workspaces.owner_id = ${accountId}
  or workspaces.team_id = any(array${teamIdsOf(accountId)}) or workspaces.roles ? ${accountId})`;

// The first comparison lets the planner use the partial index on `placements`.
const placedInAny = (ids: Sql) => sql`(artifacts.placements <> '{}' and artifacts.placements ?| ${ids})`;

/** A condition on `artifacts`: the row was added to the workspace, though that may have lapsed. */
export const placedIn = (workspaceId: string) => placedInAny(sql`array[${workspaceId}::text]`);

/** The same, for any workspace of a team. */
export const placedWithTeam = (teamId: string) =>
  placedInAny(sql`array(select id::text from workspaces where team_id = ${teamId})`);

/** A condition on `artifacts` and `workspaces`: the artifact's owner still has a role there. */
export const ownerRemains = sql`${roleIn(sql`artifacts.owner_id`)} is not null`;

/** A condition on `artifacts`: the account reaches the row through a workspace. */
export const includedFor = (accountId: string | Sql) => sql`(
  ${placedInAny(sql`array(select id::text from workspaces where ${openTo(accountId)})`)}
  and exists (
    select from jsonb_object_keys(artifacts.placements) as placed join workspaces on workspaces.id = placed::uuid
    where ${roleIn(accountId)} is not null and ${ownerRemains}))`;
