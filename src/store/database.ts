import { existsSync, mkdirSync } from "node:fs";
import type { Logger } from "pino";
import { refuse } from "../../domain/errors.ts";
import { type Database, openPostgres } from "../db/database.ts";
import { embeddedDirectory, openEmbedded, type Stay } from "../db/embedded/open.ts";
import type { Location, Role } from "./store.ts";

/** A store's database. An embedded one is locked until it is closed. */
export interface HeldDatabase {
  db: Database;
  close(): Promise<void>;
}

export async function holdDatabase(
  { dataDir, databaseUrl }: Location,
  role: Role,
  logger: Pick<Logger, "error">,
  stay?: Stay,
): Promise<HeldDatabase> {
  if (role === "server") mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (databaseUrl) {
    const db = openPostgres(databaseUrl);
    return { db, close: () => db.close() };
  }
  if (role === "reader" && !existsSync(embeddedDirectory(dataDir))) {
    throw refuse("STORE_NOT_FOUND", `There is no store in ${dataDir}, or you may not read it.`);
  }
  const unlock = await (await import("./lock.ts")).lockStore(dataDir, role);
  try {
    const db = await openEmbedded(dataDir, logger, stay);
    return { db, close: () => db.close().then(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
