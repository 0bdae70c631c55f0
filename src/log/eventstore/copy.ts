import sql from "sql-template-tag";
import type { Db } from "../../../readmodels/scope.ts";
import type { Store } from "../../store/store.ts";
import { assertReaches, follow, type Link } from "../chain.ts";
import { insertCommits } from "../commits.ts";
import type { EventLog } from "../event-log.ts";
import { GENESIS, readHead } from "../head.ts";

/** Looking at the `ends` takes no time, and notices a table that was emptied or cut short. A gap takes a count. */
type Look = "ends" | "whole";

/** Puts back, from the stream, the commits that are missing from their copy in SQL. */
export async function restoreCopy({ identity, db, log }: Store, look: Look): Promise<void> {
  if (identity.logKind === "sql") return;
  const head = await readHead(db);
  if (await isComplete(db, head.position, look)) return;
  // Only the head's hash shows that this is the right stream, so nothing is copied before that is reached.
  let tip = GENESIS;
  for await (const links of pagesThrough(log, head.position)) tip = links.reduce(follow, tip);
  assertReaches(tip, head);
  for await (const links of pagesThrough(log, head.position))
    await db.query(sql`${insertCommits(links)} on conflict do nothing`);
}

async function isComplete(db: Db, last: number, look: Look): Promise<boolean> {
  const among = look === "ends" ? sql`in (1, ${last})` : sql`<= ${last}`;
  const [found] = await db.query<{ count: number }>(
    sql`select count(*) from commits where position ${among}`,
  );
  return (found?.count ?? 0) >= (look === "ends" ? Math.min(last, 2) : last);
}

async function* pagesThrough(log: EventLog, last: number): AsyncGenerator<Link[]> {
  for await (const page of log.read(GENESIS)) {
    const links = page.filter(({ commit }) => commit.position <= last);
    yield links;
    if (links.length < page.length) return;
  }
}
