import sql, { type Sql } from "sql-template-tag";
import type { History, PastCommit } from "../../readmodels/history/history.ts";
import type { Db } from "../../readmodels/scope.ts";
import type { Present } from "../state/present.ts";
import { unseal } from "../vault/seal.ts";
import type { Recorded } from "./commits.ts";

const PAGE_COMMITS = 500;
const PAGE_BYTES = 4 * 1024 * 1024;

/** Each lateral limit keeps its step an index lookup, so that the cost is the same in a log of any length. */
async function commitsAt(db: Db, positions: Sql): Promise<PastCommit[]> {
  const found = await db.query<Omit<Recorded, "hash">>(sql`
    select commit, entries from (
      select wanted.position, commit, entries,
        sum(pg_column_size(commit) + coalesce(size, 0))
          over (order by wanted.position rows between unbounded preceding and 1 preceding) as bytes_before
      from (${positions}) as wanted (position)
      cross join lateral (select commit, hash from commits where position = wanted.position limit 1) as logged
      left join lateral (
        select entries, size from vault where position = wanted.position and hash = logged.hash limit 1
      ) as kept on true
    ) as page
    where coalesce(bytes_before, 0) < ${PAGE_BYTES}
    order by position`);
  return found.map(({ commit, entries }) => ({
    ...commit,
    events: unseal(commit, entries).map((event, index) => ({
      ...event,
      erased: commit.events[index]?.seal !== undefined && !entries?.[index],
    })),
  }));
}

export const historyOf = (db: Db, present: Present): History => ({
  head: () => present.head.position,

  commits: (positions) => commitsAt(db, sql`select unnest(${positions}::bigint[])`),

  async *on(subject, { after, through }) {
    for (let from = after; from < through; ) {
      const page = await commitsAt(
        db,
        sql`select position from attempt_tags
          where tag = ${subject} and position > ${from} and position <= ${through}
          order by position
          limit ${PAGE_COMMITS}`,
      );
      yield* page;
      from = page.at(-1)?.position ?? through;
    }
  },

  // Times rise with positions, so bisecting spares every write an index on them.
  async positionAt(time) {
    let [low, high] = [0, present.head.position];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      const made = await db.query(
        sql`select from attempts where position = ${middle} and occurred_at <= ${time}`,
      );
      if (made.length > 0) low = middle;
      else high = middle - 1;
    }
    return low;
  },
});
