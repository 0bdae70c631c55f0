import { existsSync, mkdirSync } from "node:fs";
import type { Logger } from "pino";
import { refuse } from "../../domain/errors.ts";
import { openBlobs } from "../blobs/open.ts";
import { type Database, openPostgres } from "../db/database.ts";
import { embeddedDirectory, openEmbedded } from "../db/embedded/open.ts";
import type { EventLog } from "../log/event-log.ts";
import { readHead } from "../log/head.ts";
import { sqlLog } from "../log/sql-log.ts";
import { Present } from "../state/present.ts";
import { createIfEmpty, type Identity, kindsAt, readIdentity } from "./format.ts";
import type { Location, Store } from "./store.ts";

type Role = "server" | "reader";

/**
 * A server creates the store if there is none. A reader creates nothing. A restore makes its own with `restore`,
 * which answers what to do when the store is closed.
 */
export async function openStore(
  location: Location,
  role: Role,
  logger: Pick<Logger, "error">,
  restore?: (db: Database) => Promise<() => unknown>,
): Promise<Store> {
  const { dataDir, databaseUrl, eventStoreUrl } = location;
  const closers: (() => unknown)[] = [];
  const close = async () => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    if (role === "server") mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!databaseUrl) closers.push(await lockEmbedded(dataDir, role));
    const db = databaseUrl
      ? openPostgres(databaseUrl)
      : await openEmbedded(dataDir, logger, { brief: role === "reader" });
    closers.push(() => db.close());

    if (restore) closers.push(await restore(db));
    if (role === "server") await createIfEmpty(db, kindsAt(location));
    const identity = await readIdentity(db);
    if (identity.restoring && !restore)
      throw refuse("STORE_IN_USE", "A restore into this store has not ended. Wait for it, or run it again.");
    if (role === "server") assertSameKinds(identity, location);
    const log = await openLog(db, identity, eventStoreUrl);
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

async function lockEmbedded(dataDir: string, role: Role): Promise<() => void> {
  if (role === "reader" && !existsSync(embeddedDirectory(dataDir))) {
    throw refuse("STORE_NOT_FOUND", `There is no store in ${dataDir}, or you may not read it.`);
  }
  const { lockStore } = await import("./lock.ts");
  return lockStore(dataDir, role);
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
