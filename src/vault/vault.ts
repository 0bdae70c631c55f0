import sql, { type Sql } from "sql-template-tag";
import type { Db } from "../../readmodels/scope.ts";
import { jsonArray } from "../db/json-array.ts";
import type { Link } from "../log/chain.ts";
import type { Recorded } from "../log/commits.ts";
import type { Entries } from "./seal.ts";

/**
 * A row for each commit that has content, under the commit's position and hash. The hash covers random
 * salts, so content stored for a batch that lost its place in the log is never taken for the winner's.
 */
export function insertContent(commits: Recorded[]): Sql {
  const filled = commits.filter(({ entries }) => entries?.some(Boolean));
  return sql`
    insert into vault (position, hash, entries, size)
    select position, hash, entries, pg_column_size(entries) from unnest(
      ${filled.map(({ commit }) => commit.position)}::bigint[],
      ${filled.map(({ hash }) => hash)}::text[],
      ${jsonArray(filled.map(({ entries }) => entries))}
    ) as given (position, hash, entries)`;
}

export async function withContent(db: Db, links: Link[]): Promise<Recorded[]> {
  const positions = links.map(({ commit }) => commit.position);
  const rows = await db.query<{ hash: string; entries: Entries }>(
    sql`select hash, entries from vault where position = any(${positions})`,
  );
  const byHash = new Map(rows.map((row) => [row.hash, row.entries]));
  return links.map((link) => ({ ...link, entries: byHash.get(link.hash) ?? null }));
}
