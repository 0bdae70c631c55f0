import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { Ownership, Role } from "../../domain/workspace/kinds.ts";
import { ruleOf } from "../../domain/workspace/maturity.ts";
import { Note } from "../../domain/workspace/note.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { referred, type World } from "../scope.ts";

const Text = Type.String();

const times = { createdAt: Time, updatedAt: Time, archivedAt: Nullable(Time) };

export const WorkspaceView = Type.Object({
  id: Uuid,
  slug: Text,
  name: Text,
  description: Nullable(Text),
  ownerAgentId: Nullable(Text),
  teamId: Nullable(Uuid),
  mountId: Nullable(Uuid),
  /** The caller's. */
  role: Role,
  maturityStates: Type.Array(Text),
  promotionRule: Nullable(Text),
  noteCount: Count,
  ...times,
});

export const workspaceView = (workspace: Workspace, role: Role = "viewer"): Static<typeof WorkspaceView> => ({
  id: workspace.id,
  slug: workspace.slug,
  name: workspace.name,
  description: workspace.description,
  ownerAgentId: workspace.ownerId,
  teamId: workspace.teamId,
  mountId: workspace.mountId,
  role,
  maturityStates: workspace.maturityStates,
  promotionRule: ruleOf(workspace),
  noteCount: workspace.noteCount,
  createdAt: workspace.createdAt,
  updatedAt: workspace.updatedAt,
  archivedAt: workspace.archivedAt,
});

export const MemberView = Type.Object({ accountId: Text, alias: Nullable(Text), role: Role });

export const ItemKind = Type.Enum(["artifact"]);

export const ItemView = Type.Object({
  kind: ItemKind,
  id: Uuid,
  title: Text,
  type: Text,
  ownerAgentId: Text,
  ownership: Ownership,
  updatedAt: Time,
});

export const NoteHeading = Type.Object({
  id: Uuid,
  slug: Text,
  kind: Type.Enum(["note", "capture"]),
  title: Text,
  maturity: Nullable(Text),
  backlinkCount: Count,
  sourceImprintSlug: Nullable(Text),
  sourceMountId: Nullable(Uuid),
  ...times,
});
export type NoteHeading = Static<typeof NoteHeading>;

/** A select list on `notes` that answers a `NoteHeading`. */
export const headingFields = sql`id, slug, kind, title, maturity, backlink_count as "backlinkCount",
  source ->> 'agentSlug' as "sourceImprintSlug", source ->> 'mountId' as "sourceMountId",
  created_at as "createdAt", updated_at as "updatedAt", archived_at as "archivedAt"`;

export const NoteView = Type.Object({
  ...NoteHeading.properties,
  workspaceId: Uuid,
  body: Text,
  linkCount: Count,
  sourceArtifactId: Nullable(Uuid),
  createdBy: Nullable(Text),
});

export const noteView = ({ source, editedBy: _, byPerson: __, ...note }: Note): Static<typeof NoteView> => ({
  ...note,
  sourceImprintSlug: source?.agentSlug ?? null,
  sourceMountId: source?.mountId ?? null,
});

/** An answer that shows the note as the command has left it. */
export const showingNote = (noteId: string, world: World) => async () =>
  noteView(await referred(world, Note, noteId));
