import sql from "sql-template-tag";
import type { Db } from "../../../readmodels/scope.ts";
import type { Store } from "../../store/store.ts";
import { assertReaches, follow } from "../chain.ts";
import { insertCommits } from "../commits.ts";
import { GENESIS, readHead } from "../head.ts";

/**
 * Puts back, from the stream, the commits that are missing from their copy in SQL. Looking at its `ends` takes
 * no time, and notices a table that was emptied or cut short; finding a gap takes a count of the `whole`.
 */
export async function restoreCopy({ identity, db, log }: Store, look: "ends" | "whole"): Promise<void> {
  if (identity.logKind === "sql") return;
  const head = await readHead(db);
  if (await isComplete(db, head.position, look)) return;
  // Only the head's hash shows that this is the right stream, so nothing is kept until that is reached.
  await db.transaction(async (inside) => {
    let tip = GENESIS;
    for await (const page of log.read(GENESIS)) {
      const links = page.filter(({ commit }) => commit.position <= head.position);
      tip = links.reduce(follow, tip);
      await inside.query(sql`${insertCommits(links)} on conflict do nothing`);
      if (tip.position === head.position) break;
    }
    assertReaches(tip, head);
  });
}

async function isComplete(db: Db, last: number, look: "ends" | "whole"): Promise<boolean> {
  const [among, expected] =
    look === "ends" ? [sql`in (1, ${last})`, Math.min(last, 2)] : [sql`<= ${last}`, last];
  const [found] = await db.query<{ count: number }>(sql`select count(*) from commits where position ${among}`);
  return (found?.count ?? 0) >= expected;
}
