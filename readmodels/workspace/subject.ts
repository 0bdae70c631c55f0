import sql from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { Note } from "../../domain/workspace/note.ts";
import { type HeldWorkspace, roleOf } from "../../domain/workspace/rights.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import type { World } from "../scope.ts";
import type { Subject } from "../subject.ts";
import { heldWorkspace, openTo, workspacesWith } from "./grants.ts";
import { workspaces } from "./tables.ts";

export const WorkspaceReference = Reference("A workspace's slug or id.");

export const NoteReference = Reference("A note's slug or id.");

export const inWorkspace = { workspace: WorkspaceReference };

export const ofNote = { ...inWorkspace, note: NoteReference };

/** A workspace is hidden from all who have no role in it, so resolving one proves that the caller may read it. */
export const workspaceSubject: Subject<HeldWorkspace> = {
  kind: "workspace",
  missing: "WORKSPACE_NOT_FOUND",
  async find(reference, { world, caller: { accountId } }) {
    if (!accountId) return undefined;
    const name = reference.toLowerCase();
    if (!isUuid(name)) return bySlug(name, accountId, world);
    const [workspace] = await workspacesWith(world, [name]);
    return workspace && roleOf(workspace, accountId) ? workspace : undefined;
  },
  id: (workspace) => workspace.id,
};

/** The caller's own, or else their teams', or else one that they were added to. */
async function bySlug(slug: string, accountId: string, world: World) {
  const own = await world.one(Workspace, { ownerId: accountId, slug });
  if (own) return heldWorkspace(own, world);
  const found = await world.query<Workspace & { ofTeam: boolean }>(sql`
    select ${workspaces.fields}, exists (
      select from team_members where team_id = workspaces.team_id and account_id = ${accountId}) as "ofTeam"
    from workspaces where slug = ${slug} and ${openTo(accountId)} order by "ofTeam" desc, id limit 2`);
  const [first, second] = found;
  if (first && first.ofTeam === second?.ofTeam)
    throw refuse("AMBIGUOUS_WORKSPACE_SLUG", `${slug} names both ${first.id} and ${second.id}.`);
  return first && heldWorkspace(first, world);
}

export async function noteIn({ id: workspaceId, slug }: Workspace, reference: string, world: World) {
  const note = await world.one(Note, { workspaceId, [isUuid(reference) ? "id" : "slug"]: reference });
  if (!note) throw refuse("NOTE_NOT_FOUND", `The workspace ${slug} has no note ${reference}.`);
  return note;
}
