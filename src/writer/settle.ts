import { Refusal, refuse } from "../../domain/errors.ts";
import type { Transactor } from "../db/database.ts";
import { HeadMoved, readHead } from "../log/head.ts";
import { rethrowAsUnknown } from "../log/sql-log.ts";
import { catchUp } from "../store/recover.ts";
import type { Store } from "../store/store.ts";
import { type Job, Round } from "./round.ts";

export interface Queued extends Job {
  turn: number;
  resolve(outcome: unknown): void;
  reject(error: unknown): void;
}

type Attempt = Promise<Round<Queued>>;

const MAX_CONFLICTS = 20;

/** Gives every job its answer, deciding it again as often as it takes. `first` is a try that is under way. */
export async function settle(store: Store, jobs: Queued[], first?: Attempt): Promise<void> {
  let round: Round<Queued>;
  try {
    round = await commit(store, jobs, first ?? attempt(store, store.db, jobs));
  } catch (error) {
    // The store's refusal is the same for all. Too great a size, like a fault, is one job's and fails only it.
    const shared = error instanceof Refusal && error.code !== "PAYLOAD_TOO_LARGE";
    if (shared || jobs.length === 1) for (const job of jobs) job.reject(error);
    else for (const job of jobs) await settle(store, [job]);
    return;
  }
  // The next batch goes to the database first, so that it does not sit idle while answers are written.
  setImmediate(() => round.jobs.forEach((job, index) => void job.resolve(round.outcomes[index])));
  if (round.jobs.length < jobs.length) await settle(store, jobs.slice(round.jobs.length));
}

/** The first try takes no lock ahead of its write. After losing a race it does, so that no node starves. */
async function commit(store: Store, jobs: Queued[], first: Attempt): Attempt {
  const { db, present } = store;
  let trying = first;
  for (let conflicts = 0; ; conflicts += 1) {
    const done = trying.then((round) => {
      const { from, to, commits, ownStates } = round.batch;
      present.advance(from, to, commits, ownStates);
      return round;
    });
    present.writing = done.catch(() => {});
    try {
      return await done;
    } catch (error) {
      if (!(await lostRace(store, error))) throw error;
    }
    if (conflicts === MAX_CONFLICTS) throw refuse("UNAVAILABLE", "Other servers kept the log busy.");
    trying = db.exclusive ? attempt(store, db, jobs) : attemptUnderLock(store, jobs);
  }
}

/** A batch that was decided on a stale head can fail in any way, and is simply decided again. */
async function lostRace(store: Store, error: unknown): Promise<boolean> {
  if (error instanceof Refusal) return false;
  const { head } = store.present;
  await catchUp(store);
  return error instanceof HeadMoved || store.present.head !== head;
}

async function attempt(store: Store, db: Transactor, jobs: Queued[]): Attempt {
  const round = new Round<Queued>(store, db);
  await round.take([...jobs], jobs.length);
  await round.append();
  return round;
}

function attemptUnderLock(store: Store, jobs: Queued[]): Attempt {
  const { db, present } = store;
  const locked = db.transaction(async (inside) => {
    await present.adopt(present.head, await readHead(inside, { lock: true }));
    return attempt(store, inside, jobs);
  });
  return locked.catch(rethrowAsUnknown);
}
