import sql from "sql-template-tag";
import Type from "typebox";
import { Fields, Line } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { MaturitySet, NoteEdited, NoteWritten } from "../../domain/workspace/events.ts";
import { checkedMaturity } from "../../domain/workspace/maturity.ts";
import { noteSlug, titleFrom } from "../../domain/workspace/naming.ts";
import { Note } from "../../domain/workspace/note.ts";
import { assertRoom, mayWrite } from "../../domain/workspace/rights.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import type { World } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { inWorkspace, noteIn, ofNote, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { NoteView, showingNote } from "../../readmodels/workspace/view.ts";
import { type Deciding, write } from "../operation.ts";
import { admitWrite } from "./session.ts";

const Body = Type.String({ maxLength: 50_000 });

const noteFields = {
  title: Type.Optional(Line(300)),
  body: Type.Optional(Body),
  maturity: Type.Optional(Line(64)),
};

/** `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that no note has. */
async function freeSlug({ id, noteCount }: Workspace, wanted: string, world: World): Promise<string> {
  if (!(await world.one(Note, { workspaceId: id, slug: wanted }))) return wanted;
  const [free] = await world.query<{ number: number }>(sql`
    select number from generate_series(2, ${noteCount + 1}::integer) as number
    where not exists (select from notes where workspace_id = ${id} and slug = ${wanted} || '-' || number offset 0)
    limit 1`);
  return `${wanted}-${free?.number}`;
}

type Draft = Pick<Note, "kind" | "title" | "body" | "maturity" | "sourceArtifactId">;

async function writing(workspace: Workspace, draft: Draft, scope: Deciding) {
  const source = await admitWrite(workspace, scope);
  assertRoom("notes in a workspace", workspace.noteCount);
  const noteId = scope.mint.id();
  const slug = await freeSlug(workspace, noteSlug(draft.title, scope.now), scope.world);
  return {
    events: [NoteWritten.of({ workspaceId: workspace.id, noteId, slug, source, ...draft })],
    answer: showingNote(noteId, scope.world),
  };
}

export const capture = write({
  name: "workspace.capture",
  summary: "Keep a thought as it comes, to be worked into a note later.",
  routes: ["POST /v0/workspaces/:workspace/capture"],
  access: "account",
  input: Fields({ ...inWorkspace, text: Body }),
  output: NoteView,
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  decide: ({ input: { text }, subject: workspace }, scope) =>
    writing(
      workspace,
      { kind: "capture", title: titleFrom("text", text), body: text, maturity: null, sourceArtifactId: null },
      scope,
    ),
});

export const createNote = write({
  name: "workspace.note.create",
  summary: "Write a note. Its slug is made of the date and its title.",
  routes: ["POST /v0/workspaces/:workspace/notes"],
  access: "account",
  input: Fields({ ...inWorkspace, ...noteFields, sourceArtifact: Type.Optional(ArtifactReference) }),
  output: NoteView,
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  explains: ["workspace"],
  async decide({ input: { title, body = "", maturity, sourceArtifact }, subject: workspace }, scope) {
    const draft: Draft = {
      kind: "note",
      title: title ? oneLine("title", title) : titleFrom("body", body),
      body,
      maturity: maturity ? checkedMaturity(workspace, maturity) : (workspace.maturityStates[0] ?? null),
      sourceArtifactId: sourceArtifact ? (await resolve(artifactSubject, sourceArtifact, scope)).id : null,
    };
    return writing(workspace, draft, scope);
  },
});

export const updateNote = write({
  name: "workspace.note.update",
  summary: "Change a note's title, body or maturity. Its slug stays.",
  routes: ["PATCH /v0/workspaces/:workspace/notes/:note"],
  access: "account",
  input: Fields({ ...ofNote, ...noteFields }),
  output: NoteView,
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  async decide({ input, subject: workspace }, scope) {
    const source = await admitWrite(workspace, scope);
    const note = await noteIn(workspace, input.note, scope.world);
    const ids = { workspaceId: workspace.id, noteId: note.id };
    const title = input.title ? oneLine("title", input.title) : note.title;
    const { body = note.body, maturity } = input;
    const events = [];
    if (title !== note.title || body !== note.body)
      events.push(NoteEdited.of({ ...ids, title, body, source }));
    if (maturity && maturity !== note.maturity)
      events.push(MaturitySet.of({ ...ids, maturity: checkedMaturity(workspace, maturity) }));
    return { events, answer: showingNote(note.id, scope.world) };
  },
});
