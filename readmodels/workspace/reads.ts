import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Fields, PageSize } from "../../domain/schema.ts";
import type { Role } from "../../domain/workspace/kinds.ts";
import { roleOf } from "../../domain/workspace/rights.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { read } from "../operation.ts";
import { andBefore, barePage, cursorAt, NextCursor } from "../paging.ts";
import { andArchival } from "../scope.ts";
import { resolve } from "../subject.ts";
import { openTo, ownerRemains, placedIn, roleIn } from "./grants.ts";
import { getNote, listLinks, listNotes } from "./notes.ts";
import { inWorkspace, workspaceSubject } from "./subject.ts";
import { workspaces } from "./tables.ts";
import { ItemView, MemberView, WorkspaceView, workspaceView } from "./view.ts";
import { worklist } from "./worklist.ts";

const list = read({
  name: "workspace.list",
  summary: "List the workspaces that you have a role in, newest first.",
  routes: ["GET /v0/workspaces"],
  access: "account",
  input: Fields({
    include_archived: Type.Optional(Type.Boolean()),
    limit: PageSize(100, 1000),
    cursor: Type.Optional(Type.String()),
  }),
  output: Type.Array(Type.Object({ ...WorkspaceView.properties, nextCursor: NextCursor })),
  async handle({ include_archived, limit = 100, cursor }, { world, caller: { accountId } }) {
    const found = await world.query<Workspace & { role: Role }>(sql`
      select ${workspaces.fields}, ${roleIn(accountId)} as role from workspaces
      where ${openTo(accountId)} ${andArchival({ include_archived })}
        ${andBefore(sql`created_at, id`, cursor)}
      order by created_at desc, id desc limit ${limit + 1}`);
    const views = found.map((workspace) => workspaceView(workspace, workspace.role));
    return barePage(views, limit, ({ createdAt, id }) => cursorAt(createdAt, id));
  },
});

const show = read({
  name: "workspace.show",
  summary: "Show a workspace, and your role in it.",
  routes: ["GET /v0/workspaces/:workspace"],
  access: "account",
  input: Fields(inWorkspace),
  output: WorkspaceView,
  async handle(input, scope) {
    const workspace = await resolve(workspaceSubject, input.workspace, scope);
    return workspaceView(workspace, roleOf(workspace, scope.caller.accountId));
  },
});

const listMembers = read({
  name: "workspace.member.list",
  summary: "List a workspace's owner and members. Its team's members are listed only to that team.",
  routes: ["GET /v0/workspaces/:workspace/members"],
  access: "account",
  input: Fields(inWorkspace),
  output: Type.Array(MemberView),
  async handle(input, scope) {
    const workspace = await resolve(workspaceSubject, input.workspace, scope);
    const { ownerId, team, roles } = workspace;
    const teammates = team?.members.includes(scope.caller.accountId) ? team.members : [];
    const ids = [...(ownerId ? [ownerId] : teammates), ...Object.keys(roles)];
    const accounts = await scope.world.query<{ accountId: string; alias: string | null }>(
      sql`select id as "accountId", alias from accounts where id = any(${ids}) order by alias, id`,
    );
    return accounts.map((account) => ({
      ...account,
      role: roleOf(workspace, account.accountId) ?? "viewer",
    }));
  },
});

const listItems = read({
  name: "workspace.item.list",
  summary: "List the artifacts in a workspace, the last changed first.",
  routes: ["GET /v0/workspaces/:workspace/items"],
  access: "account",
  input: Fields(inWorkspace),
  output: Type.Array(ItemView),
  async handle(input, scope) {
    const { id } = await resolve(workspaceSubject, input.workspace, scope);
    return scope.world.query<Static<typeof ItemView>>(sql`
      select 'artifact' as kind, artifacts.id, title, type, artifacts.owner_id as "ownerAgentId",
        placements ->> ${id}::text as ownership, artifacts.updated_at as "updatedAt"
      from artifacts join workspaces on workspaces.id = ${id}
      where ${placedIn(id)} and ${ownerRemains}
      order by artifacts.updated_at desc, artifacts.id desc`);
  },
});

export const workspaceReads = [list, show, listMembers, listItems, listNotes, getNote, listLinks, worklist];
