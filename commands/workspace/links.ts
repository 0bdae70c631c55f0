import Type from "typebox";
import { invalid } from "../../domain/errors.ts";
import { Fields, Line, Nullable } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { NotesLinked, NotesUnlinked } from "../../domain/workspace/events.ts";
import { linkId, NoteLink } from "../../domain/workspace/note.ts";
import { assertRoom, mayWrite } from "../../domain/workspace/rights.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { NoteReference, noteIn, ofNote, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { type Deciding, write } from "../operation.ts";
import { admitWrite } from "./session.ts";

const ofLink = { ...ofNote, to: NoteReference };

export const unlinked = ({ workspaceId, fromId, toId }: NoteLink) =>
  NotesUnlinked.of({ workspaceId, fromId, toId });

async function between(workspace: Workspace, names: { note: string; to: string }, scope: Deciding) {
  await admitWrite(workspace, scope);
  const from = await noteIn(workspace, names.note, scope.world);
  const to = await noteIn(workspace, names.to, scope.world);
  const ends = { workspaceId: workspace.id, fromId: from.id, toId: to.id };
  return { from, to, ends, link: await scope.world.get(NoteLink, linkId(ends)) };
}

export const addLink = write({
  name: "workspace.link.add",
  summary: "Link one note to another, or change the relation of their link.",
  routes: ["POST /v0/workspaces/:workspace/notes/:note/links"],
  access: "account",
  input: Fields({ ...ofLink, relation: Type.Optional(Line(100)) }),
  output: Type.Object({ from: Type.String(), to: Type.String(), relation: Nullable(Type.String()) }),
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  async decide({ input, subject: workspace }, scope) {
    const { from, to, ends, link } = await between(workspace, input, scope);
    if (from.id === to.id) throw invalid("to", "must be another note");
    const relation = input.relation ? oneLine("relation", input.relation) : (link?.relation ?? null);
    const answer = () => ({ from: from.slug, to: to.slug, relation });
    const linked = NotesLinked.of({ ...ends, relation });
    if (link) return { events: link.relation === relation ? [] : [unlinked(link), linked], answer };
    assertRoom("links from a note", from.linkCount);
    assertRoom("links to a note", to.backlinkCount);
    return { events: [linked], answer };
  },
});

export const removeLink = write({
  name: "workspace.link.remove",
  summary: "Remove the link from one note to another.",
  routes: ["DELETE /v0/workspaces/:workspace/notes/:note/links/:to"],
  access: "account",
  input: Fields(ofLink),
  output: Type.Object({ removed: Type.Boolean() }),
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  async decide({ input, subject: workspace }, scope) {
    const { link } = await between(workspace, input, scope);
    return { events: link ? [unlinked(link)] : [], answer: () => ({ removed: link !== undefined }) };
  },
});
