import sql from "sql-template-tag";
import { WorkspaceDeleted } from "../domain/workspace/events.ts";
import { Note, NoteLink } from "../domain/workspace/note.ts";
import { Workspace } from "../domain/workspace/state.ts";
import { noteLinks, notes, workspaces } from "../readmodels/workspace/tables.ts";
import { keep, on } from "./projection.ts";

const contentsGo = on(WorkspaceDeleted, ({ workspaceId }, { rows }) => {
  rows.run(notes, sql`delete from notes where workspace_id = ${workspaceId}`);
  rows.run(noteLinks, sql`delete from note_links where workspace_id = ${workspaceId}`);
});

export const workspaceProjections = [
  keep(Workspace, workspaces),
  { ...keep(Note, notes, { cached: false }), reactions: [contentsGo] },
  keep(NoteLink, noteLinks, { cached: false }),
];
