import sql from "sql-template-tag";
import type { Guesses } from "../../commands/operation.ts";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { later } from "../../domain/time.ts";
import type { Db } from "../../readmodels/scope.ts";

const WINDOW_MS = 10 * 60_000;

/** Counts wrong guesses in the database, for all nodes together, in windows that open with the first of them. */
export function countGuesses(db: Db, clock: () => string): Guesses {
  return async ({ at, limit }, guess) => {
    if (limit === Infinity) return guess();
    const [target, now] = [digest(at), clock()];
    await db.query(sql`
      delete from guesses
      where target in (select target from guesses where until <= ${now} for update skip locked)`);
    // A guess is wrong until it has been found right, or many could be made at once.
    const [window] = await db.query<{ until: string }>(sql`
      insert into guesses (target, until, wrong) values (${target}, ${later(now, WINDOW_MS)}, 1)
      on conflict (target) do update
        set wrong = guesses.wrong + 1, until = case guesses.wrong when 0 then excluded.until else guesses.until end
        where guesses.wrong < ${limit}
      returning until`);
    if (!window) throw await tooMany(db, target, limit, now);
    const forgive = () =>
      db.query(
        sql`update guesses set wrong = wrong - 1 where target = ${target} and until = ${window.until}`,
      );
    const found = await guess().catch(async (error) => {
      await forgive();
      throw error;
    });
    if (found) await forgive();
    return found;
  };
}

async function tooMany(db: Db, target: string, limit: number, now: string) {
  const [full] = await db.query<{ until: string }>(sql`select until from guesses where target = ${target}`);
  return refuse(
    "TOO_MANY_ATTEMPTS",
    `The limit is ${limit} such attempts in 10 minutes. It lifts at ${full?.until ?? now}.`,
  );
}
