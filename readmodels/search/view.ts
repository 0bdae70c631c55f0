import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { type Cut, cutPassages, sectionAt } from "../../domain/search/passages.ts";
import { hasHeadings } from "../../domain/search/readable.ts";
import { candidatesIn, rootOf, snippetOf } from "../../domain/search/snippet.ts";
import { fold } from "../../domain/search/words.ts";
import { collaboratorsOf } from "../../domain/thread/collaborators.ts";
import { Intent, ThreadState } from "../../domain/thread/events.ts";
import { artifactUrl } from "../artifact/view.ts";
import { Attributed, attribution, type Writer } from "../author.ts";
import type { Db, Scope } from "../scope.ts";
import { findThread } from "../thread/subject.ts";
import { threadUrl } from "../thread/view.ts";
import type { Query } from "./query.ts";
import type { Ranked } from "./rank.ts";
import { lastIntent } from "./threads.ts";

export const ResultView = Type.Object({
  type: Type.Enum(["artifact", "thread"]),
  id: Uuid,
  title: Nullable(Type.String()),
  url: Type.String(),
  updated_at: Time,
  snippet: Nullable(Type.String({ description: "What others wrote, with each hit marked as `**hit**`." })),
  match_section: Nullable(Type.String({ description: "The heading that the snippet stands under." })),
  ...Attributed.properties,
  artifact: Type.Optional(Type.Object({ artifact_type: Type.Enum(ARTIFACT_TYPES), version_count: Count })),
  thread: Type.Optional(
    Type.Object({
      state: ThreadState,
      last_intent: Nullable(Intent),
      collaborator_count: Count,
      /** Of the message that the snippet is from. */
      match_sequence: Nullable(Count),
    }),
  ),
});
type ResultView = Static<typeof ResultView>;

interface Matched extends Ranked, Cut, Writer {
  intent: Intent | null;
}

/** What matched by its title alone is shown by its beginning. */
const withTexts = (db: Db, page: Ranked[]) =>
  db.query<Matched>(sql`
    select page.*, passage.section, coalesce(passage.text, message.body, '') as text,
      coalesce(version.created_by, message.sender_id) as "accountId",
      coalesce(version.actor = 'operator', message.operator_id is not null) as "isPerson",
      (select ${lastIntent} from threads where id = page.id) as intent
    from rows from (json_to_recordset(${JSON.stringify(page)})
      as (type text, id uuid, "updatedAt" timestamptz, best bigint)) with ordinality as page
    left join lateral (
      select section, text from search_passages
      where id = page.id and number = coalesce(page.best, 1) limit 1) as passage on true
    left join lateral (
      select body, sender_id, operator_id from messages
      where thread_id = page.id and sequence = coalesce(page.best, 1) limit 1) as message on true
    left join lateral (
      select created_by, actor from versions
      where id = (select current_version_id from artifacts where id = page.id) limit 1) as version on true
    order by ordinality`);

/** A message can be far longer than a passage, and only the likeliest part of it is looked at word by word. */
function likeliestPart(whole: Cut, lexemes: string[]): Cut {
  const parts = cutPassages(whole);
  if (parts.length === 1) return whole;
  const scores = parts.map(({ text }) => {
    const folded = fold(text);
    return [...lexemes, ...lexemes.map(rootOf)].filter((each) => folded.includes(each)).length;
  });
  return parts[scores.indexOf(Math.max(...scores))] ?? whole;
}

async function stemsOf(db: Db, words: string[]): Promise<Map<string, string>> {
  const stemmed = await db.query<{ word: string; stem: string | null }>(sql`
    select word, (ts_lexize('english_stem', word))[1] as stem from unnest(${[...new Set(words)]}::text[]) as word`);
  // Postgres does not stem a word that has a digit in it.
  return new Map(stemmed.map(({ word, stem }) => [word, /\d/.test(word) ? word : (stem ?? "")]));
}

export async function resultViews(page: Ranked[], { lexemes }: Query, scope: Scope): Promise<ResultView[]> {
  if (page.length === 0) return [];
  const results = (await withTexts(scope.world, page)).map((matched) => {
    const part = likeliestPart(matched, lexemes);
    return { ...matched, ...part, candidates: candidatesIn(part.text, lexemes) };
  });
  const words = results.flatMap(({ candidates }) => candidates.map(({ word }) => word));
  const stems = await stemsOf(scope.world, words);
  const attribute = await attribution(results, scope);
  const views = results.map(({ candidates, ...matched }) => {
    const hits = candidates
      .map((candidate) => ({ ...candidate, lexeme: stems.get(candidate.word) ?? "" }))
      .filter(({ lexeme }) => lexemes.includes(lexeme));
    const { snippet, at } = snippetOf(matched.text, hits);
    const { type, id, updatedAt } = matched;
    const view = { type, id, updated_at: updatedAt, snippet: snippet || null, ...attribute(matched) };
    return type === "artifact"
      ? artifactResult(view, sectionAt(matched, at), scope)
      : threadResult(view, matched, scope);
  });
  // What was deleted a moment ago is left out.
  return (await Promise.all(views)).filter((view) => view !== undefined);
}

type Common = Pick<ResultView, "type" | "id" | "updated_at" | "snippet" | "author" | "untrusted">;

async function artifactResult(
  view: Common,
  section: string | null,
  scope: Scope,
): Promise<ResultView | undefined> {
  const artifact = await scope.world.get(Artifact, view.id);
  return (
    artifact && {
      ...view,
      title: artifact.title,
      url: artifactUrl(artifact.id, scope),
      match_section: hasHeadings(artifact.mimeType) ? section : null,
      artifact: { artifact_type: artifact.type, version_count: artifact.versionCount },
    }
  );
}

async function threadResult(
  view: Common,
  { intent, best }: Matched,
  scope: Scope,
): Promise<ResultView | undefined> {
  const thread = await findThread(scope.world, view.id);
  return (
    thread && {
      ...view,
      title: thread.title,
      url: threadUrl(thread.id, scope),
      match_section: null,
      thread: {
        state: thread.state,
        last_intent: intent,
        collaborator_count: collaboratorsOf(thread).length,
        match_sequence: best,
      },
    }
  );
}
