import type { Logger } from "pino";
import { refuse } from "../../domain/errors.ts";
import { openBlobs } from "../blobs/open.ts";
import type { Database } from "../db/database.ts";
import type { EventLog } from "../log/event-log.ts";
import { readHead } from "../log/head.ts";
import { sqlLog } from "../log/sql-log.ts";
import { Present } from "../state/present.ts";
import { type HeldDatabase, holdDatabase } from "./database.ts";
import { createIfEmpty, type Identity, kindsAt, readIdentity } from "./format.ts";
import type { Location, Role, Store } from "./store.ts";

/** Makes the store for a restore, and answers what to do when that is closed. */
type Restore = (db: Database) => Promise<() => unknown>;

export const openStore = async (
  location: Location,
  role: Role,
  logger: Pick<Logger, "error">,
  restore?: Restore,
) => storeIn(await holdDatabase(location, role, logger), location, role, restore);

/** The database is closed with the store, or at once if it holds none that can be opened. */
export async function storeIn(
  held: HeldDatabase,
  location: Location,
  role: Role,
  restore?: Restore,
): Promise<Store> {
  const { db } = held;
  const closers: (() => unknown)[] = [held.close];
  const close = async () => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    if (restore) closers.push(await restore(db));
    if (role === "server") await createIfEmpty(db, kindsAt(location));
    const identity = await readIdentity(db);
    if (identity.restoring && !restore)
      throw refuse("STORE_IN_USE", "A restore into this store has not ended. Wait for it, or run it again.");
    if (role === "server") assertSameKinds(identity, location);
    const log = await openLog(db, identity, location.eventStoreUrl);
    closers.push(() => log.close());
    const blobs = await openBlobs(location, identity.blobKind);
    closers.push(() => blobs.close());

    const present = new Present(db, await readHead(db));
    return { identity, db, log, present, blobs, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function assertSameKinds(identity: Identity, location: Location): void {
  const mismatch = (setting: string, isSet: unknown) =>
    refuse(
      "STORE_MISMATCH",
      `This store was made with ${setting} ${isSet ? "unset" : "set"}. To change that, restore a backup into a new one.`,
    );
  const { logKind, blobKind } = kindsAt(location);
  if (identity.logKind !== logKind) throw mismatch("RIPLOG_EVENTSTORE_URL", location.eventStoreUrl);
  if (identity.blobKind !== blobKind) throw mismatch("RIPLOG_S3_URL", location.s3Url);
}

/** A reader that was given no event store reads the copy of the log in SQL. */
async function openLog(
  db: Database,
  { logKind, logId }: Identity,
  url: string | undefined,
): Promise<EventLog> {
  if (logKind === "sql" || !url) return sqlLog(db);
  const { eventStoreLog } = await import("../log/eventstore/log.ts");
  return eventStoreLog(url, logId, db);
}
