import type { Blobs } from "../../readmodels/scope.ts";
import type { Database } from "../db/database.ts";
import type { EventLog } from "../log/event-log.ts";
import type { Present } from "../state/present.ts";
import type { Identity } from "./format.ts";

/** Where a store is. */
export interface Location {
  /** Holds the blobs and the master key, and the embedded database when there is no other. */
  dataDir: string;
  databaseUrl?: string;
  eventStoreUrl?: string;
}

/** An open store. */
export interface Store {
  identity: Identity;
  db: Database;
  log: EventLog;
  blobs: Blobs;
  present: Present;
  close(): Promise<void>;
}
