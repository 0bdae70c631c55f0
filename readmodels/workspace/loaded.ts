import sql from "sql-template-tag";
import Type, { type Static, type TObject } from "typebox";
import type { WorkspaceSlot } from "../../domain/agent/manifest.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { idIn, type Mount } from "../../domain/mount/state.ts";
import { Nullable } from "../../domain/schema.ts";
import type { Role } from "../../domain/workspace/kinds.ts";
import { atLeast, roleFor } from "../../domain/workspace/rights.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import type { Scope } from "../scope.ts";
import { roleIn } from "./grants.ts";
import { workspaces } from "./tables.ts";
import { headingFields, NoteHeading, WorkspaceView, workspaceView } from "./view.ts";

const INDEX_NOTES = 100;
const WORKING_NOTES = 10;
const BODY_CHARACTERS = 4000;

const Indexed = { ...WorkspaceView.properties, index: Type.Array(NoteHeading) };

const WorkingNote = Type.Object({
  slug: Type.String(),
  title: Type.String(),
  body: Type.String(),
  truncated: Type.Boolean(),
});

const Slot = {
  name: Type.String(),
  access: Type.Enum(["read", "read-write"]),
  purpose: Nullable(Type.String()),
};

const Reason = Type.Enum(["not-bound", "workspace-deleted", "no-access", "workspace-archived"]);

/** The keys that workspaces add to the answer of a load. Each is there only if the manifest calls for it. */
export const loadedWorkspaceFields = {
  workspace: Type.Optional(Type.Object({ ...Indexed, workingSet: Type.Array(WorkingNote) })),
  workspaceBindings: Type.Optional(Type.Array(Type.Object({ ...Slot, workspace: Type.Object(Indexed) }))),
  unboundWorkspaceBindings: Type.Optional(Type.Array(Type.Object({ ...Slot, reason: Reason }))),
};

type Loaded = Static<TObject<typeof loadedWorkspaceFields>>;

type Found = Workspace & { role: Role | null };

/** A binding lends no rights: whoever loads the mount needs the role themselves. */
function whyUnusable(slot: WorkspaceSlot, workspace: Found): Static<typeof Reason> | undefined {
  if (!atLeast(workspace.role, roleFor(slot))) return "no-access";
  return workspace.archivedAt && slot.access !== "read" ? "workspace-archived" : undefined;
}

const newest = (limit: number) => sql`archived_at is null order by updated_at desc, id desc limit ${limit}`;

/** At most three queries, and none for an agent that declares no workspace. */
export async function loadedWorkspaces(
  mount: Mount,
  { manifest }: Agent,
  { world, caller }: Scope,
): Promise<Loaded> {
  const slots = manifest.workspaceBindings ?? [];
  if (!manifest.workspace && slots.length === 0) return {};
  const found = await world.query<Found>(sql`
    select ${workspaces.fields}, ${roleIn(caller.accountId ?? "")} as role from workspaces
    where mount_id = ${mount.id} or id = any(${Object.values(mount.workspaceSlots)}::uuid[])`);
  const headings = await world.query<NoteHeading & { workspaceId: string }>(sql`
    select wanted as "workspaceId", heading.*
    from unnest(${found.filter(({ role }) => role).map(({ id }) => id)}::uuid[]) as wanted,
      lateral (select ${headingFields} from notes where workspace_id = wanted and ${newest(INDEX_NOTES)}) as heading
    order by "updatedAt" desc, id desc`);
  const indexed = (workspace: Found) => ({
    ...workspaceView(workspace, workspace.role ?? undefined),
    index: headings.flatMap(({ workspaceId, ...heading }) => (workspaceId === workspace.id ? [heading] : [])),
  });

  const loaded: Loaded = slots.length > 0 ? { workspaceBindings: [], unboundWorkspaceBindings: [] } : {};
  for (const declared of slots) {
    const slot = { name: declared.name, access: declared.access, purpose: declared.purpose ?? null };
    const id = idIn(mount.workspaceSlots, slot.name);
    const workspace = found.find((each) => each.id === id);
    const reason = workspace ? whyUnusable(declared, workspace) : id ? "workspace-deleted" : "not-bound";
    if (reason) loaded.unboundWorkspaceBindings?.push({ ...slot, reason });
    else if (workspace) loaded.workspaceBindings?.push({ ...slot, workspace: indexed(workspace) });
  }

  const own = manifest.workspace && found.find(({ mountId, role }) => mountId === mount.id && role);
  if (!own) return loaded;
  const workingSet = await world.query<Static<typeof WorkingNote>>(sql`
    select slug, title, left(body, ${BODY_CHARACTERS}) as body, length(body) > ${BODY_CHARACTERS} as truncated
    from notes where workspace_id = ${own.id} and ${newest(WORKING_NOTES)}`);
  return { workspace: { ...indexed(own), workingSet }, ...loaded };
}
