import sql, { raw } from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import type { Db } from "../../readmodels/scope.ts";
import { blobPlace, openBlobs } from "../blobs/open.ts";
import type { BlobStore } from "../blobs/store.ts";
import { BUS_NAME } from "../bus/postgres.ts";
import type { Database } from "../db/database.ts";
import { ASIDE_SCHEMA, LOG_SCHEMA, RETIRED_SCHEMA, VIEWS_SCHEMA } from "../db/schemas.ts";
import { readHead } from "../log/head.ts";
import { createIfEmpty, holdsStore, kindsAt, readIdentity } from "../store/format.ts";
import type { Location, Store } from "../store/store.ts";

// From first to last a restore is marked in the head row, and its blobs are unsettled. Nothing serves a store that is
// so marked, and all that a restore has written can be found and removed.

const END_OF_TIME = new Date("9999-12-31");

/** Makes a marked store where there is none, one that was never written to, or a restore's remains. */
export async function beginRestore(db: Database, location: Location): Promise<() => unknown> {
  const release = await db.tryLock("riplog_restore");
  if (!release) throw refuse("STORE_IN_USE", "Another restore is filling this store.");
  const [kinds, place] = [kindsAt(location), blobPlace(location)];
  const blobs = await openBlobs(location, kinds.blobKind);
  try {
    const restoring = (await holdsStore(db)) && (await assertUnused(db));
    if (restoring === place) await removeBlobs(blobs);
    if (!(await blobs.isEmpty())) throw refuse("STORE_NOT_EMPTY", `There are blobs in ${place}.`);
    await db.transaction(async (locked) => {
      await dropSchemas(locked);
      await createIfEmpty(locked, kinds);
      await locked.query(sql`update head set restoring = ${place}`);
    });
    return release;
  } catch (error) {
    await release();
    throw error;
  } finally {
    blobs.close();
  }
}

export async function abandonRestore(db: Db, blobs: BlobStore): Promise<void> {
  await removeBlobs(blobs);
  await dropSchemas(db);
}

/** The sweep settles whichever blobs this does not get to. */
export async function finishRestore({ db, blobs }: Store, dataKey: string | null): Promise<void> {
  const restored = await blobs.unsettledSince(END_OF_TIME);
  await db.query(sql`update head set restoring = null, data_key = ${dataKey}`);
  for (const id of restored) await blobs.settle(id);
}

/** Answers where an unfinished restore put its blobs. */
async function assertUnused(db: Db): Promise<string | null> {
  const { restoring } = await readIdentity(db);
  if (restoring) return restoring;
  const { position } = await readHead(db);
  if (position > 0) throw refuse("STORE_NOT_EMPTY", `The store's log has reached position ${position}.`);
  const servers = await db.query(
    sql`select from pg_stat_activity where datname = current_database() and application_name = ${BUS_NAME}`,
  );
  if (servers.length > 0) throw refuse("STORE_IN_USE", "A server is running on this database.");
  return null;
}

async function removeBlobs(blobs: BlobStore): Promise<void> {
  for (const id of await blobs.unsettledSince(END_OF_TIME)) await blobs.remove(id);
}

const dropSchemas = (db: Db) =>
  db.query(
    sql`drop schema if exists ${raw([LOG_SCHEMA, VIEWS_SCHEMA, ASIDE_SCHEMA, RETIRED_SCHEMA].join())} cascade`,
  );
