import sql, { empty, raw } from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import type { Blobs, Db } from "../../readmodels/scope.ts";
import type { Database } from "../db/database.ts";
import { ASIDE_SCHEMA, RETIRED_SCHEMA, VIEWS_SCHEMA } from "../db/schemas.ts";
import { readHead } from "../log/head.ts";
import { model } from "../model.ts";
import { claimRelease } from "../store/release.ts";
import { Aside, type ReplayOptions } from "./aside.ts";
import { holdBacklog } from "./backlog.ts";

interface Source {
  db: Database;
  blobs: Blobs;
}

/** Replays the log into new read models and swaps them in. Writers wait only for the last few commits. */
export function rebuild({ db, blobs }: Source, options: ReplayOptions = {}): Promise<{ position: number }> {
  return withAside(db, options, async (aside) => {
    await aside.clearBacklog(blobs);
    await aside.index(model.tables);
    await aside.advanceTo((await readHead(db)).position);
    await aside.clearBacklog(blobs);
    await dropRetired(db);
    await db.transaction(async (locked) => {
      await holdBacklog(locked);
      const { position } = await readHead(locked, { lock: true });
      await aside.advanceTo(position, locked);
      await aside.clearBacklog(blobs);
      await locked.query(sql`set local synchronous_commit to on`);
      // Renaming takes no lock on the tables, so reads in flight finish on the old ones.
      await locked.query(sql`create schema if not exists ${raw(VIEWS_SCHEMA)}`);
      await locked.query(sql`alter schema ${raw(VIEWS_SCHEMA)} rename to ${raw(RETIRED_SCHEMA)}`);
      await locked.query(sql`alter schema ${raw(ASIDE_SCHEMA)} rename to ${raw(VIEWS_SCHEMA)}`);
      await claimRelease(locked);
      await locked.query(sql`update head set views = ${model.version}`);
    });
    await dropRetired(db);
    return { position: aside.position };
  });
}

export interface Comparison {
  table: string;
  rows: number;
  /** Rows that the log calls for, and the read model lacks. */
  missing: number;
  /** Rows that the read model has, and the log does not account for. */
  unexpected: number;
}

/** Replays the log aside, and compares every row with the read models as of one position. */
export function compareWithReplay({ db, blobs }: Source, options: ReplayOptions = {}) {
  return withAside(db, options, async (aside) => {
    await aside.clearBacklog(blobs);
    return db.transaction(async (snapshot) => {
      await snapshot.query(sql`set transaction isolation level repeatable read`);
      await aside.advanceTo((await readHead(snapshot)).position, snapshot);
      await aside.clearBacklog(blobs);
      const tables: Comparison[] = [];
      for (const { name } of model.tables) tables.push(...(await compare(snapshot, name)));
      return { position: aside.position, tables };
    });
  });
}

const compare = (db: Db, table: string) =>
  db.query<Comparison>(sql`
    select ${table}::text as table, count(replayed.hash) as rows,
      count(*) filter (where live.hash is null) as missing,
      count(*) filter (where replayed.hash is null) as unexpected
    from ${rowHashes(VIEWS_SCHEMA, table)} as live
    full join ${rowHashes(ASIDE_SCHEMA, table)} as replayed using (hash)`);

/** Rows that deferred work has yet to bring up to date are left out on both sides. */
function rowHashes(schema: string, table: string) {
  const backlog = model.deferrals.find(({ tables }) => tables.some(({ name }) => name === table))?.backlog;
  return sql`(
    select sha256(convert_to(whole::text, 'UTF8')) as hash from ${raw(`${schema}.${table}`)} as whole
    ${backlog ? sql`where id not in (select id from ${raw(`${VIEWS_SCHEMA}.${backlog.name}`)})` : empty})`;
}

const dropRetired = (db: Db) => db.query(sql`drop schema if exists ${raw(RETIRED_SCHEMA)} cascade`);

async function withAside<Result>(
  db: Database,
  options: ReplayOptions,
  work: (aside: Aside) => Promise<Result>,
) {
  const release = await db.tryLock(ASIDE_SCHEMA);
  if (!release) throw refuse("REBUILD_RUNNING", "The read models are already being rebuilt or verified.");
  try {
    const aside = await Aside.create(db, options);
    const { position } = await readHead(db);
    await aside.advanceTo(position);
    if (aside.position < position) throw refuse("LOG_BROKEN", `The log has no commit ${aside.position + 1}.`);
    return await work(aside);
  } finally {
    await Aside.drop(db).finally(release);
  }
}
