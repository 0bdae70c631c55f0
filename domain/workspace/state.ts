import { entity } from "../entity.ts";
import { withEntry } from "../entries.ts";
import type { Origin } from "../event.ts";
import {
  ItemSet,
  LadderSet,
  MaturitySet,
  NoteArchived,
  NoteDeleted,
  NoteEdited,
  NoteRestored,
  NotesLinked,
  NotesUnlinked,
  NoteUnarchived,
  NoteWritten,
  RoleSet,
  WorkspaceArchived,
  WorkspaceCreated,
  WorkspaceDeleted,
  WorkspaceInherited,
  WorkspaceUnarchived,
} from "./events.ts";
import type { Role } from "./kinds.ts";

export interface Workspace {
  id: string;
  slug: string;
  /** Exactly one of this and `teamId` is set. */
  ownerId: string | null;
  teamId: string | null;
  /** The mount whose memory it is. */
  mountId: string | null;
  name: string;
  description: string | null;
  /** Lowest first. Without any, notes have no maturity. */
  maturityStates: string[];
  minBacklinks: number;
  /** By account id. The owner and the owning team need no entry. */
  roles: Record<string, Role>;
  noteCount: number;
  createdAt: string;
  updatedAt: string;
  archivedAt: string | null;
}

const touched = (_state: unknown, _data: unknown, { occurredAt }: Origin) => ({ updatedAt: occurredAt });

/** Every event of a note evolves its workspace too, which is how its content is found for erasure. */
export const Workspace = entity<Workspace>("workspace", {
  owner: (workspace) => workspace.ownerId,
  evolve: (on) => [
    on.create(
      WorkspaceCreated,
      "workspaceId",
      ({ workspaceId: _, name = "", description = null, ...founding }, { occurredAt }) => ({
        ...founding,
        name,
        description,
        roles: {},
        noteCount: 0,
        createdAt: occurredAt,
        updatedAt: occurredAt,
        archivedAt: null,
      }),
    ),
    on.change(LadderSet, "workspaceId", (_workspace, { maturityStates, minBacklinks }) => ({
      maturityStates,
      minBacklinks,
    })),
    on.change(WorkspaceInherited, "workspaceId", (_workspace, { ownerId, slug }) => ({
      ownerId,
      slug,
      teamId: null,
    })),
    on.change(WorkspaceArchived, "workspaceId", (_workspace, _data, origin) => ({
      archivedAt: origin.occurredAt,
    })),
    on.change(WorkspaceUnarchived, "workspaceId", () => ({ archivedAt: null })),
    on.change(WorkspaceDeleted, "workspaceId", () => null),
    on.change(RoleSet, "workspaceId", ({ roles }, { memberId, role }) => ({
      roles: withEntry(roles, memberId, role),
    })),
    on.change(NoteWritten, "workspaceId", ({ noteCount }, _data, { occurredAt }) => ({
      noteCount: noteCount + 1,
      updatedAt: occurredAt,
    })),
    on.change(NoteDeleted, "workspaceId", ({ noteCount }, _data, { occurredAt }) => ({
      noteCount: noteCount - 1,
      updatedAt: occurredAt,
    })),
    on.change(ItemSet, "workspaceId", touched),
    on.change(NoteEdited, "workspaceId", touched),
    on.change(NoteRestored, "workspaceId", touched),
    on.change(MaturitySet, "workspaceId", touched),
    on.change(NoteArchived, "workspaceId", touched),
    on.change(NoteUnarchived, "workspaceId", touched),
    on.change(NotesLinked, "workspaceId", touched),
    on.change(NotesUnlinked, "workspaceId", touched),
  ],
});
