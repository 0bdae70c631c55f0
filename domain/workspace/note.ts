import { type Authorship, authoredBy, editedBy } from "../authorship.ts";
import { entity } from "../entity.ts";
import {
  MaturitySet,
  NoteArchived,
  NoteDeleted,
  NoteEdited,
  NoteRestored,
  NotesLinked,
  NotesUnlinked,
  NoteUnarchived,
  NoteWritten,
} from "./events.ts";
import type { Source } from "./kinds.ts";

export interface Note extends Authorship {
  id: string;
  workspaceId: string;
  slug: string;
  /** A capture becomes a note when it is edited or given a maturity. */
  kind: "note" | "capture";
  title: string;
  body: string;
  maturity: string | null;
  linkCount: number;
  backlinkCount: number;
  sourceArtifactId: string | null;
  /** Of the last session that wrote its text. */
  source: Source | null;
  createdAt: string;
  updatedAt: string;
  archivedAt: string | null;
}

export const Note = entity<Note>("note", {
  evolve: (on) => [
    on.create(NoteWritten, "noteId", ({ noteId, slug = noteId, title = "", body = "", ...rest }, origin) => ({
      ...rest,
      slug,
      title,
      body,
      linkCount: 0,
      backlinkCount: 0,
      ...authoredBy(origin),
      createdAt: origin.occurredAt,
      updatedAt: origin.occurredAt,
      archivedAt: null,
    })),
    on.change(NoteEdited, "noteId", (note, { title = "", body = "", source }, origin) => ({
      ...editedBy(note, origin),
      kind: "note",
      title,
      body,
      source: source ?? note.source,
      updatedAt: origin.occurredAt,
    })),
    on.change(
      NoteRestored,
      "noteId",
      (_note, { workspaceId: _, noteId: __, title = "", body = "", ...earlier }, origin) => ({
        ...earlier,
        title,
        body,
        updatedAt: origin.occurredAt,
      }),
    ),
    on.change(MaturitySet, "noteId", (_note, { maturity }, { occurredAt }) => ({
      kind: "note",
      maturity,
      updatedAt: occurredAt,
    })),
    on.change(NoteArchived, "noteId", (_note, _data, origin) => ({ archivedAt: origin.occurredAt })),
    on.change(NoteUnarchived, "noteId", () => ({ archivedAt: null })),
    on.change(NoteDeleted, "noteId", () => null),
    on.change(NotesLinked, "fromId", ({ linkCount }) => ({ linkCount: linkCount + 1 })),
    on.change(NotesLinked, "toId", ({ backlinkCount }) => ({ backlinkCount: backlinkCount + 1 })),
    on.change(NotesUnlinked, "fromId", ({ linkCount }) => ({ linkCount: linkCount - 1 })),
    on.change(NotesUnlinked, "toId", ({ backlinkCount }) => ({ backlinkCount: backlinkCount - 1 })),
  ],
});

export const linkId = ({ fromId, toId }: { fromId: string; toId: string }) => `${fromId}:${toId}`;

export interface NoteLink {
  id: string;
  workspaceId: string;
  fromId: string;
  toId: string;
  relation: string | null;
}

export const NoteLink = entity<NoteLink>("note_link", {
  evolve: (on) => [
    on.create(NotesLinked, linkId, ({ relation = null, ...ends }) => ({ ...ends, relation })),
    on.change(NotesUnlinked, linkId, () => null),
  ],
});
