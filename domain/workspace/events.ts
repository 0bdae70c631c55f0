import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";
import { Ownership, Role, Source } from "./kinds.ts";

const Text = Type.String();

const ladder = { maturityStates: Type.Array(Text), minBacklinks: Type.Integer() };

export const WorkspaceCreated = event("workspace.created", {
  structure: {
    workspaceId: Uuid,
    slug: Text,
    /** Exactly one of these two owns it. */
    ownerId: Nullable(Text),
    teamId: Nullable(Uuid),
    mountId: Nullable(Uuid),
    ...ladder,
  },
  content: { name: Text, description: Nullable(Text) },
});

export const LadderSet = event("workspace.ladder_set", { structure: { workspaceId: Uuid, ...ladder } });

/** Its team has ended. */
export const WorkspaceInherited = event("workspace.inherited", {
  structure: { workspaceId: Uuid, ownerId: Text, slug: Text },
});

export const WorkspaceArchived = event("workspace.archived", { structure: { workspaceId: Uuid } });

export const WorkspaceUnarchived = event("workspace.unarchived", { structure: { workspaceId: Uuid } });

/** Its notes and links go with it. */
export const WorkspaceDeleted = event("workspace.deleted", {
  structure: { workspaceId: Uuid },
  erases: ({ workspaceId }) => [{ subject: `workspace:${workspaceId}` }],
});

/** Null removes the member. */
export const RoleSet = event("workspace.role_set", {
  structure: { workspaceId: Uuid, memberId: Text, role: Nullable(Role) },
});

/** Null takes the artifact out. */
export const ItemSet = event("workspace.item_set", {
  structure: { workspaceId: Uuid, artifactId: Uuid, ownership: Nullable(Ownership) },
});

const note = { workspaceId: Uuid, noteId: Uuid };

/** The slug is content, because it is made of the title. */
export const NoteWritten = event("workspace.note_written", {
  structure: {
    ...note,
    kind: Type.Enum(["note", "capture"]),
    maturity: Nullable(Text),
    sourceArtifactId: Nullable(Uuid),
    source: Nullable(Source),
  },
  content: { slug: Text, title: Text, body: Text },
});

export const NoteEdited = event("workspace.note_edited", {
  structure: { ...note, source: Nullable(Source) },
  content: { title: Text, body: Text },
});

/** An undo has put the note back as it was. */
export const NoteRestored = event("workspace.note_restored", {
  structure: {
    ...note,
    kind: Type.Enum(["note", "capture"]),
    maturity: Nullable(Text),
    source: Nullable(Source),
    editedBy: Nullable(Text),
    byPerson: Type.Boolean(),
  },
  content: { title: Text, body: Text },
});

export const MaturitySet = event("workspace.note_maturity_set", { structure: { ...note, maturity: Text } });

export const NoteArchived = event("workspace.note_archived", { structure: note });

export const NoteUnarchived = event("workspace.note_unarchived", { structure: note });

/** Its links have gone by then. */
export const NoteDeleted = event("workspace.note_deleted", {
  structure: note,
  erases: ({ workspaceId, noteId }) => [{ subject: `workspace:${workspaceId}`, part: `note:${noteId}` }],
});

const link = { workspaceId: Uuid, fromId: Uuid, toId: Uuid };

export const NotesLinked = event("workspace.notes_linked", {
  structure: link,
  content: { relation: Nullable(Text) },
});

export const NotesUnlinked = event("workspace.notes_unlinked", { structure: link });
