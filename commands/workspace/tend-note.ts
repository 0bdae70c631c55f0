import Type from "typebox";
import type { NewEvent } from "../../domain/event.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { MaturitySet, NoteArchived, NoteDeleted, NoteUnarchived } from "../../domain/workspace/events.ts";
import { promotion } from "../../domain/workspace/maturity.ts";
import { type Note, NoteLink } from "../../domain/workspace/note.ts";
import { mayWrite } from "../../domain/workspace/rights.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { noteIn, ofNote, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { NoteView, showingNote } from "../../readmodels/workspace/view.ts";
import { write } from "../operation.ts";
import { unlinked } from "./links.ts";
import { admitWrite } from "./session.ts";

const idsOf = ({ workspaceId, id }: Note) => ({ workspaceId, noteId: id });

const tending = <const Verb extends string>(
  verb: Verb,
  summary: string,
  change: (note: Note, workspace: Workspace) => NewEvent[],
) =>
  write({
    name: `workspace.note.${verb}`,
    summary,
    routes: [`POST /v0/workspaces/:workspace/notes/:note/${verb}`],
    access: "account",
    input: Fields(ofNote),
    output: NoteView,
    on: { workspace: workspaceSubject },
    guards: mayWrite,
    async decide({ input, subject: workspace }, scope) {
      await admitWrite(workspace, scope);
      const note = await noteIn(workspace, input.note, scope.world);
      return { events: change(note, workspace), answer: showingNote(note.id, scope.world) };
    },
  });

export const promote = tending("promote", "Move a note one maturity state up.", (note, workspace) => [
  MaturitySet.of({ ...idsOf(note), maturity: promotion(workspace, note) }),
]);

export const archiveNote = tending("archive", "Leave a note out of lists, searches and loads.", (note) =>
  note.archivedAt ? [] : [NoteArchived.of(idsOf(note))],
);

export const unarchiveNote = tending("unarchive", "Bring an archived note back.", (note) =>
  note.archivedAt ? [NoteUnarchived.of(idsOf(note))] : [],
);

export const deleteNote = write({
  name: "workspace.note.delete",
  summary: "Erase a note for good, with its links.",
  routes: ["DELETE /v0/workspaces/:workspace/notes/:note"],
  access: "account",
  input: Fields(ofNote),
  output: Type.Object({ id: Uuid, deleted: Type.Literal(true) }),
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  async decide({ input, subject: workspace }, scope) {
    const { world } = scope;
    await admitWrite(workspace, scope);
    const note = await noteIn(workspace, input.note, world);
    const links = [
      ...(await world.find(NoteLink, { fromId: note.id })),
      ...(await world.find(NoteLink, { toId: note.id })),
    ];
    return {
      events: [...links.map(unlinked), NoteDeleted.of(idsOf(note))],
      answer: () => ({ id: note.id, deleted: true as const }),
    };
  },
});
