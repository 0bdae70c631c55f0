import type { BlobStore } from "../blobs/store.ts";
import type { Database } from "../db/database.ts";
import type { EventLog } from "../log/event-log.ts";
import type { Present } from "../state/present.ts";
import type { Identity } from "./format.ts";

/** Where a store is. */
export interface Location {
  /** Holds whichever of the database, the blobs and the master key are nowhere else. */
  dataDir: string;
  databaseUrl?: string;
  eventStoreUrl?: string;
  s3Url?: string;
}

/** A server creates the store if there is none. A reader creates nothing. */
export type Role = "server" | "reader";

/** An open store. */
export interface Store {
  identity: Identity;
  db: Database;
  log: EventLog;
  blobs: BlobStore;
  present: Present;
  close(): Promise<void>;
}
