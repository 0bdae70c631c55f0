import * as events from "../../domain/workspace/events.ts";
import { linkId } from "../../domain/workspace/note.ts";
import { GONE, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";
import { archival, linking, placement, wording } from "./aspects.ts";

const ofWorkspace = ({ workspaceId }: { workspaceId: string }) => touch(archival, workspaceId);

const ofNote = ({ workspaceId, noteId }: { workspaceId: string; noteId: string }) =>
  touch(wording, noteId, { subjectId: workspaceId });

const ofLink = (link: { workspaceId: string; fromId: string; toId: string }) =>
  touch(linking, linkId(link), { subjectId: link.workspaceId });

const membership = none("Who has a workspace, or a role in it, is never undone.");

export const workspaceInverses = inversesOf(events, {
  // A mount's own workspace stays with it, and only the run's notes in it are taken back.
  WorkspaceCreated: ({ workspaceId, mountId }) =>
    mountId ? [] : touch(archival, workspaceId, { founds: true }),
  LadderSet: BOOKKEEPING,
  WorkspaceInherited: membership,
  WorkspaceArchived: ofWorkspace,
  WorkspaceUnarchived: ofWorkspace,
  WorkspaceDeleted: none(GONE),
  RoleSet: membership,
  ItemSet: ({ workspaceId, artifactId }) => touch(placement, artifactId, { key: workspaceId }),
  NoteWritten: ofNote,
  NoteEdited: ofNote,
  NoteRestored: ofNote,
  MaturitySet: ofNote,
  NoteArchived: ofNote,
  NoteUnarchived: ofNote,
  NoteDeleted: none(GONE),
  NotesLinked: ofLink,
  NotesUnlinked: ofLink,
});
