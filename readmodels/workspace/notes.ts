import sql, { raw, type Sql } from "sql-template-tag";
import Type from "typebox";
import { invalid } from "../../domain/errors.ts";
import { Fields, Nullable, PageSize } from "../../domain/schema.ts";
import { Attributed, coattribution } from "../author.ts";
import { read } from "../operation.ts";
import { andBefore, barePage, cursorAt, NextCursor } from "../paging.ts";
import { andArchival, type Db } from "../scope.ts";
import { compileQuery } from "../search/query.ts";
import { WINDOW } from "../search/rank.ts";
import { resolve } from "../subject.ts";
import { inWorkspace, noteIn, ofNote, workspaceSubject } from "./subject.ts";
import { headingFields, NoteHeading, NoteView, noteView } from "./view.ts";

type Listed = NoteHeading & { excerpt: string };

const listedFields = sql`${headingFields}, left(body, 200) as excerpt`;

/** The best of the newest notes that match. */
async function searchNotes(db: Db, among: Sql, text: string, limit: number) {
  const query = await compileQuery(db, text);
  if (!query) return [];
  return db.query<Listed>(sql`
    select ${listedFields} from (
      select * from notes where ${among} and words @@ ${query.whole}::tsquery
      order by updated_at desc, id desc limit ${WINDOW}) as found
    order by ts_rank(words, ${query.any}::tsquery) desc, updated_at desc, id desc limit ${limit}`);
}

export const listNotes = read({
  name: "workspace.note.list",
  summary: "List a workspace's notes, the last changed first, or with `q` those that match it best.",
  routes: ["GET /v0/workspaces/:workspace/notes"],
  access: "account",
  input: Fields({
    ...inWorkspace,
    q: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
    archived: Type.Optional(Type.Boolean()),
    include_archived: Type.Optional(Type.Boolean()),
    limit: PageSize(100, 1000),
    cursor: Type.Optional(Type.String()),
  }),
  output: Type.Array(
    Type.Object({ ...NoteHeading.properties, excerpt: Type.String(), nextCursor: NextCursor }),
  ),
  async handle({ workspace, q, archived, include_archived, limit = 100, cursor }, scope) {
    if (q && cursor) throw invalid("cursor", "cannot be used with q");
    const { id } = await resolve(workspaceSubject, workspace, scope);
    const among = sql`workspace_id = ${id} ${andArchival({ archived, include_archived })}`;
    if (q) return searchNotes(scope.world, among, q, limit);
    const found = await scope.world.query<Listed>(sql`
      select ${listedFields} from notes where ${among} ${andBefore(sql`updated_at, id`, cursor)}
      order by updated_at desc, id desc limit ${limit + 1}`);
    return barePage(found, limit, (note) => cursorAt(note.updatedAt, note.id));
  },
});

export const getNote = read({
  name: "workspace.note.get",
  summary: "Read a note.",
  routes: ["GET /v0/workspaces/:workspace/notes/:note"],
  access: "account",
  input: Fields(ofNote),
  output: Type.Object({ ...NoteView.properties, ...Attributed.properties }),
  async handle(input, scope) {
    const note = await noteIn(
      await resolve(workspaceSubject, input.workspace, scope),
      input.note,
      scope.world,
    );
    return { ...noteView(note), ...(await coattribution([note], scope))(note) };
  },
});

const Neighbours = Type.Array(
  Type.Object({ slug: Type.String(), title: Type.String(), relation: Nullable(Type.String()) }),
);

export const listLinks = read({
  name: "workspace.link.list",
  summary: "List the notes that a note links to, and those that link to it.",
  routes: ["GET /v0/workspaces/:workspace/notes/:note/links"],
  access: "account",
  input: Fields(ofNote),
  output: Type.Object({ outgoing: Neighbours, incoming: Neighbours }),
  async handle({ workspace, note }, scope) {
    const { id } = await noteIn(await resolve(workspaceSubject, workspace, scope), note, scope.world);
    const neighbours = (near: string, far: string) =>
      scope.world.query<{ slug: string; title: string; relation: string | null }>(sql`
        select slug, title, relation from note_links join notes on notes.id = ${raw(far)}
        where ${raw(near)} = ${id} order by slug`);
    return { outgoing: await neighbours("from_id", "to_id"), incoming: await neighbours("to_id", "from_id") };
  },
});
