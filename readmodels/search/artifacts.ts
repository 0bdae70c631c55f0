import sql, { join, type Sql } from "sql-template-tag";
import type { Artifact } from "../../domain/artifact/state.ts";
import { grantedTo, sharedWithTeamsOf } from "../artifact/grants.ts";
import { artifacts } from "../artifact/tables.ts";
import { andArchival, andIf, type Db } from "../scope.ts";
import { includedFor } from "../workspace/grants.ts";
import type { Query } from "./query.ts";
import { isRare, matches, newest, type Ranked, titleRank, WINDOW, withIds } from "./rank.ts";
import { passages, TITLE } from "./tables.ts";

export interface ArtifactFilters {
  since?: string;
  artifact_type?: string;
  archived?: boolean;
  include_archived?: boolean;
}

/** A document is ranked by the best of its first few passages that match. */
const PASSAGES_RANKED = 16;

const holds = (tsquery: Sql) =>
  sql`exists (select from search_passages where id = candidate.id and ${matches(tsquery)})`;

/** A longer word is likelier to be rare, so it is tried first. */
async function rareClause(db: Db, { required }: Query): Promise<string | undefined> {
  for (const clause of required.toSorted((a, b) => b.length - a.length)) {
    if (await isRare(db, passages, clause)) return clause;
  }
  return undefined;
}

export async function rankArtifacts(db: Db, accountId: string, query: Query, filters: ArtifactFilters) {
  const { since, artifact_type } = filters;
  const rare = await rareClause(db, query);
  const among = (source: Sql, granted: Sql) =>
    newest(
      sql`select id, updated_at from ${source}
        where ${granted} and attached_to is null
          ${andArchival(filters)}
          ${andIf(since, sql`updated_at >= ${since}`)}
          ${andIf(artifact_type, sql`type = ${artifact_type}`)}`,
      sql`
        not exists (
          select from unnest(${query.required.filter((clause) => clause !== rare)}::text[]) as clause
          where not ${holds(sql`clause`)} offset 0)
        and not exists (
          select from unnest(${query.excluded}::text[]) as clause where ${holds(sql`clause`)} offset 0)`,
    );
  const indexed = sql`select distinct id from (select id from search_passages where words @@ ${rare}::tsquery offset 0) as hits`;
  const found = rare
    ? [among(withIds(indexed, artifacts), grantedTo(accountId))]
    : [
        among(sql`artifacts`, sql`owner_id = ${accountId}`),
        among(sql`artifacts`, sql`owner_id <> ${accountId} and ${sharedWithTeamsOf(accountId)}`),
        among(
          sql`artifacts`,
          sql`owner_id <> ${accountId} and not ${sharedWithTeamsOf(accountId)} and ${includedFor(accountId)}`,
        ),
      ];
  return db.query<Ranked>(sql`
    select 'artifact' as type, id, updated_at as "updatedAt", best.number as best,
      coalesce(best.rank, 0) + ${titleRank(query)} as rank
    from (
      select * from (${join(found, " union all ")}) as found
      order by updated_at desc, id desc limit ${WINDOW + 1}) as result
    left join lateral (
      select number, ts_rank(words, ${query.any}::tsquery) as rank
      from (
        select number, words from search_passages
        where id = result.id and number > ${TITLE} and ${matches(query.any)}
        order by number limit ${PASSAGES_RANKED}) as first
      order by rank desc, number limit 1) as best on true
    order by updated_at desc, id desc`);
}

/** The passages of one document that have any of the words, so that a question in plain words finds some. */
export function rankPassages(db: Db, { id, updatedAt }: Artifact, { any, excluded }: Query) {
  return db.query<Ranked>(sql`
    select 'artifact' as type, id, ${updatedAt}::timestamptz as "updatedAt", number as best,
      ts_rank(words, ${any}::tsquery) as rank
    from search_passages
    where id = ${id} and number > ${TITLE} and ${matches(any)}
      and not exists (select from unnest(${excluded}::text[]) as clause where ${matches(sql`clause`)})
    order by rank desc, number limit ${WINDOW + 1}`);
}
