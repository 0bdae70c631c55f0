import sql, { type Sql } from "sql-template-tag";
import { andIf, type Db } from "../scope.ts";
import { takesPart } from "../thread/grants.ts";
import { messages, threads } from "../thread/tables.ts";
import type { Query } from "./query.ts";
import { isRare, matches, newest, type Ranked, titleRank, withIds } from "./rank.ts";
import { passages, TITLE } from "./tables.ts";

export interface ThreadFilters {
  since?: string;
  state?: string;
  intent?: string;
  /** The id of an artifact that the thread links to, or holds the comments on. */
  ref?: string;
}

/** A thread is ranked by the best of its last few messages that match. */
const MESSAGES_RANKED = 8;

export const lastIntent = sql`(
  select intent from messages where thread_id = threads.id and retracted_at is null order by sequence desc limit 1)`;

export async function rankThreads(db: Db, accountId: string, query: Query, filters: ThreadFilters) {
  const { since, state, intent, ref } = filters;
  const { whole, any } = query;
  const rare = await isRare(db, messages, whole);
  const titled = sql`select id from search_passages where words @@ ${whole}::tsquery and number = ${TITLE}`;
  const followIndex = rare && (await isRare(db, passages, whole));
  const linked = sql`select from thread_refs where thread_id = threads.id and artifact_id = ${ref}`;
  const among = (source: Sql) => sql`
    select id, updated_at from ${source}
    where ${takesPart(accountId)}
      ${andIf(since, sql`updated_at >= ${since}`)}
      ${andIf(state, sql`state = ${state}`)}
      ${andIf(intent, sql`${lastIntent} = ${intent}`)}
      ${andIf(ref, sql`(artifact_id = ${ref} or exists (${linked}))`)}`;

  // A rare word is looked up in the index, so that no long thread is read through for it.
  const hits = sql`
    select thread_id as id, array_agg(sequence) as sequences
    from (select thread_id, sequence from messages where words @@ ${whole}::tsquery offset 0) as hit
    group by thread_id`;
  const messagesOf = (thread: Sql) =>
    rare
      ? sql`from messages where thread_id = ${thread}.id
          and sequence = any(array(
            select jsonb_array_elements_text(hits.by_thread -> ${thread}.id::text)::bigint from hits))`
      : sql`from messages where thread_id = ${thread}.id and ${matches(whole)}`;
  const found = followIndex
    ? newest(among(withIds(sql`select id from hit_threads union (${titled} offset 0)`, threads)), sql`true`)
    : newest(
        among(sql`threads`),
        sql`(exists (select ${messagesOf(sql`candidate`)} offset 0) or exists (
          select from search_passages where id = candidate.id and ${matches(whole)} offset 0))`,
      );
  return db.query<Ranked>(sql`
    with hit_threads as (${hits}),
      hits as materialized (select jsonb_object_agg(id, sequences) as by_thread from hit_threads)
    select 'thread' as type, id, updated_at as "updatedAt", best.sequence as best,
      coalesce(best.rank, 0) + ${titleRank(query)} as rank
    from ${found} as result
    left join lateral (
      select sequence, ts_rank(words, ${any}::tsquery) as rank
      from (select sequence, words ${messagesOf(sql`result`)} order by sequence desc limit ${MESSAGES_RANKED}) as last
      order by rank desc, sequence desc limit 1) as best on true
    order by updated_at desc, id desc`);
}
