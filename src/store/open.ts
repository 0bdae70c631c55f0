import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import { refuse } from "../../domain/errors.ts";
import { directoryBlobs } from "../blobs/directory.ts";
import { type Database, openPostgres } from "../db/database.ts";
import { embeddedDirectory, openEmbedded } from "../db/embedded/open.ts";
import type { EventLog } from "../log/event-log.ts";
import { readHead } from "../log/head.ts";
import { sqlLog } from "../log/sql-log.ts";
import { Present } from "../state/present.ts";
import { createIfEmpty, type Identity, readIdentity } from "./format.ts";
import type { Location, Store } from "./store.ts";

type Role = "server" | "reader";

/** A server creates the store if there is none. A reader creates nothing. */
export async function openStore(
  location: Location,
  role: Role,
  logger: Pick<Logger, "error">,
): Promise<Store> {
  const { dataDir, databaseUrl, eventStoreUrl } = location;
  const closers: (() => void | Promise<void>)[] = [];
  const close = async () => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    if (role === "server") mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!databaseUrl) closers.push(await lockEmbedded(dataDir, role));
    const db = databaseUrl ? openPostgres(databaseUrl) : await openEmbedded(dataDir, logger);
    closers.push(() => db.close());

    const logKind = eventStoreUrl ? "eventstore" : "sql";
    if (role === "server") await createIfEmpty(db, logKind);
    const identity = await readIdentity(db);
    if (role === "server" && identity.logKind !== logKind) {
      const setting = `RIPLOG_EVENTSTORE_URL ${eventStoreUrl ? "unset" : "set"}`;
      throw refuse("STORE_MISMATCH", `This store was made with ${setting}, and its log cannot change place.`);
    }
    const log = await openLog(db, identity, eventStoreUrl);
    closers.push(() => log.close());

    const present = new Present(db, await readHead(db));
    return { identity, db, log, present, blobs: directoryBlobs(join(dataDir, "blobs")), close };
  } catch (error) {
    await close();
    throw error;
  }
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
