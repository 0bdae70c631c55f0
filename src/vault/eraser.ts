import sql, { empty, raw } from "sql-template-tag";
import type { Chore } from "../../commands/chore.ts";
import type { Commit } from "../../domain/commit.ts";
import type { Erasure } from "../../domain/event.ts";
import { later } from "../../domain/time.ts";
import type { Db } from "../../readmodels/scope.ts";
import { columnName } from "../../readmodels/table.ts";
import type { Recorded } from "../log/commits.ts";
import { model } from "../model.ts";
import type { Store } from "../store/store.ts";
import { Erased, erasuresIn } from "./erasure.ts";
import { unseal } from "./seal.ts";

const COMMITS_PER_SCAN = 1000;

/** A commit's content can run to megabytes. */
const COMMITS_PER_REWRITE = 20;

/**
 * Removes the vault entries and blobs that committed events have erased. Each erasing commit stays marked
 * until that is done, and doing it twice is harmless, so any node can take it up again after a crash.
 */
export async function finishErasures(store: Store): Promise<void> {
  for (;;) {
    // Asked for `not erased`, the planner counts the nulls in, and walks the whole log. This order is the index's alone.
    const [next] = await store.db.query<{ commit: Commit; erased: boolean }>(
      sql`select commit, erased from commits where erased is not null order by erased, position limit ${1}`,
    );
    if (!next || next.erased) return;
    const { commit } = next;
    const erased = new Erased().add(commit);
    for (const erasure of erasuresIn(commit)) {
      for await (const positions of candidates(store.db, erasure, commit.position))
        await erase(store, positions, erased);
    }
    await store.db.query(sql`update commits set erased = true where position = ${commit.position}`);
  }
}

/** Takes up, every minute, an erasure that failed after its commit or whose node has died. */
export const resumingErasures = (finish: () => Promise<void>): Chore => ({
  name: "erasures.resume",
  wokenBy: [],
  run: ({ now }) => finish().then(() => later(now, 60_000)),
});

/** The earlier commits on a subject that may hold what is to be erased, a few at a time. */
async function* candidates(db: Db, { subject, part }: Erasure, before: number): AsyncGenerator<number[]> {
  const partId = part?.slice(part.indexOf(":") + 1);
  const mentions = sql`and (strpos(commit::text, ${partId}) > 0 or strpos(commit::text, '"events":[]') > 0)`;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: { position: number; wanted: boolean }[] = await db.query(sql`
      select position, exists (
        select from commits where commits.position = attempt_tags.position ${part ? mentions : empty}
      ) as wanted
      from attempt_tags
      where tag = ${subject} and position > ${after} and position < ${before}
      order by position
      limit ${COMMITS_PER_SCAN}`);
    const wanted = page.filter((row) => row.wanted).map((row) => row.position);
    while (wanted.length > 0) yield wanted.splice(0, COMMITS_PER_REWRITE);
    after = page[COMMITS_PER_SCAN - 1]?.position;
  }
}

function erase({ db, blobs }: Store, positions: number[], erased: Erased): Promise<void> {
  return db.transaction(async (locked) => {
    const found = await locked.query<Recorded>(sql`
      select commit, hash, entries from commits join vault using (position, hash)
      where position = any(${positions})
      order by position
      for update of vault`);
    const rewritten = [];
    for (const { commit, hash, entries } of found) {
      const covered = erased.covers(commit);
      const events = unseal(commit, entries).filter((_, index) => covered[index]);
      // Blobs go first: once the entry is gone, nothing says which they were.
      for (const { id } of events.flatMap(
        ({ type, data }) => model.event(type).definition.blobs?.(data) ?? [],
      )) {
        if (!(await isHeld(locked, id))) await blobs.remove(id);
      }
      rewritten.push({
        position: commit.position,
        hash,
        entries: entries?.map((entry, index) => (covered[index] ? null : entry)),
      });
    }
    await locked.query(sql`
      update vault set entries = given.entries, size = pg_column_size(given.entries)
      from json_to_recordset(${JSON.stringify(rewritten)}) as given (position bigint, hash text, entries json)
      where vault.position = any(${positions}) and vault.position = given.position and vault.hash = given.hash`);
  });
}

/** A copy shares its source's blob, which stays for as long as any row names it. */
export async function isHeld(db: Db, blobId: string): Promise<boolean> {
  for (const { name, blobField } of model.tables) {
    if (!blobField) continue;
    const holders = await db.query(
      sql`select from ${raw(name)} where ${raw(columnName(blobField))} = ${blobId} limit 1`,
    );
    if (holders.length > 0) return true;
  }
  return false;
}
