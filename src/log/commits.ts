import sql, { type Sql } from "sql-template-tag";
import type { Db } from "../../readmodels/scope.ts";
import { jsonArray } from "../db/json-array.ts";
import { erasuresIn } from "../vault/erasure.ts";
import type { Entries } from "../vault/seal.ts";
import type { Link } from "./chain.ts";

/** A commit with its content. */
export interface Recorded extends Link {
  entries: Entries | null;
}

const PAGE_COMMITS = 4000;
const PAGE_BYTES = 8 * 1024 * 1024;

export function insertCommits(links: Link[]): Sql {
  const commits = links.map(({ commit }) => commit);
  return sql`
    insert into commits (position, hash, key, erased, commit)
    select * from unnest(
      ${commits.map(({ position }) => position)}::bigint[],
      ${links.map(({ hash }) => hash)}::text[],
      ${commits.map(({ key }) => key)}::text[],
      ${commits.map((commit) => (erasuresIn(commit).length > 0 ? false : null))}::boolean[],
      ${jsonArray(commits)})`;
}

/**
 * The next commits with their content: at least one if any is left, and never more than memory is good for. Their
 * own size counts too, since that is all that an erased import leaves.
 */
export function readCommits(
  db: Db,
  page: { after: number; through: number; limit?: number },
): Promise<Recorded[]> {
  const through = Math.min(page.through, page.after + (page.limit ?? PAGE_COMMITS));
  return db.query(sql`
    select commit, hash, entries from (
      select commits.position, commit, commits.hash, entries,
        sum(pg_column_size(commit) + coalesce(size, 0))
          over (order by commits.position rows between unbounded preceding and 1 preceding) as bytes_before
      from commits
      left join vault on vault.position = commits.position and vault.hash = commits.hash
        and vault.position > ${page.after} and vault.position <= ${through}
      where commits.position > ${page.after} and commits.position <= ${through}
    ) as page
    where coalesce(bytes_before, 0) < ${PAGE_BYTES}
    order by position`);
}

/** Every commit in a range with its content, a page at a time. It stops early at a gap in the log. */
export async function* commitPages(db: Db, after: number, through: number): AsyncGenerator<Recorded[]> {
  for (let position = after; position < through; ) {
    const page = await readCommits(db, { after: position, through });
    const last = page.at(-1);
    if (!last) return;
    yield page;
    position = last.commit.position;
  }
}

/** Commits without their content. */
export const readLinks = (db: Db, from: number, through: number) =>
  db.query<Link>(
    sql`select commit, hash from commits where position between ${from} and ${through} order by position`,
  );

export const commitsWithKeys = (db: Db, keys: string[]) =>
  db.query<Recorded>(sql`
    select commit, hash, entries from commits left join vault using (position, hash)
    where key = any(${keys})`);
