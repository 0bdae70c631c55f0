import { randomUUID } from "node:crypto";
import sql, { raw } from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import type { Settings } from "../../domain/settings.ts";
import type { Db } from "../../readmodels/scope.ts";
import type { Transactor } from "../db/database.ts";
import { LOG_SCHEMA } from "../db/schemas.ts";
import { GENESIS } from "../log/head.ts";
import { assertNotNewer, RELEASE } from "./release.ts";

/** The version of the stored format: the tables below, the events in them, and the blobs. */
export const FORMAT = 1;

const TABLES = `
  create schema if not exists ${LOG_SCHEMA};

  create table ${LOG_SCHEMA}.head (
    only_row boolean primary key default true check (only_row),
    format integer not null,
    release text not null,
    log_kind text not null,
    blob_kind text not null,
    log_id uuid not null,
    position bigint not null,
    hash text not null,
    records bigint not null,
    views text,
    generation uuid not null,
    served json,
    -- The key that secrets are encrypted under, itself encrypted under the master key.
    data_key text,
    -- While a restore is unfinished, where it puts its blobs.
    restoring text
  );

  create table ${LOG_SCHEMA}.commits (
    position bigint primary key,
    hash text not null,
    key text collate "C",
    commit json not null,
    -- Null unless the commit erases something; then, whether the content is gone yet.
    erased boolean
  );
  create unique index on ${LOG_SCHEMA}.commits (key) where key is not null;
  create index on ${LOG_SCHEMA}.commits (erased, position) where erased is not null;

  create table ${LOG_SCHEMA}.vault (
    position bigint not null,
    hash text not null,
    entries json not null,
    size integer not null
  );
  create index on ${LOG_SCHEMA}.vault (position);

  -- Batches whose content went into the vault ahead of an append to an event store, and may be orphaned.
  create table ${LOG_SCHEMA}.staged (
    position bigint not null,
    hashes text[] not null
  );

  -- Recent wrong guesses at passwords and codes. They are no part of the log, nor of a backup.
  create table ${LOG_SCHEMA}.guesses (
    target text primary key,
    until timestamptz not null,
    wrong integer not null
  );
  create index on ${LOG_SCHEMA}.guesses (until);`;

/** What a store says of itself. */
export interface Identity {
  logKind: "sql" | "eventstore";
  blobKind: "directory" | "s3";
  logId: string;
  /** The settings of the server that last served it, under which offline reads are answered. */
  served: Settings | null;
  restoring: string | null;
}

interface HeadRow extends Pick<Identity, "served" | "restoring"> {
  format: number;
  release: string;
  log_kind: Identity["logKind"];
  blob_kind: Identity["blobKind"];
  log_id: string;
}

type Kinds = Pick<Identity, "logKind" | "blobKind">;

export const kindsAt = ({ eventStoreUrl, s3Url }: { eventStoreUrl?: string; s3Url?: string }): Kinds => ({
  logKind: eventStoreUrl ? "eventstore" : "sql",
  blobKind: s3Url ? "s3" : "directory",
});

/** Makes the log's tables in an empty database. Of several nodes that start at once, one does. */
export function createIfEmpty(db: Transactor, { logKind, blobKind }: Kinds): Promise<void> {
  return db.transaction(async (locked) => {
    await locked.query(sql`select pg_advisory_xact_lock(hashtext(${LOG_SCHEMA}))`);
    if (await holdsStore(locked)) return;
    const [{ encoding } = {}] = await locked.query<{ encoding?: string }>(
      sql`select current_setting('server_encoding') as encoding`,
    );
    if (encoding !== "UTF8")
      throw refuse("INVALID_SETTING", `The database's encoding is ${encoding}, not UTF8.`);
    await locked.query(raw(TABLES));
    await locked.query(sql`
      insert into head (format, release, log_kind, blob_kind, log_id, position, hash, records, generation)
      values (${FORMAT}, ${RELEASE}, ${logKind}, ${blobKind}, ${randomUUID()}, 0, ${GENESIS.hash}, 0, ${randomUUID()})`);
  });
}

/** The row is read whole, since one of another format may have other columns. */
export async function readIdentity(db: Db): Promise<Identity> {
  const [head] = (await holdsStore(db)) ? await db.query<HeadRow>(sql`select * from head`) : [];
  if (!head) throw refuse("STORE_NOT_FOUND", "The database holds no Riplog store.");
  assertReadable(head, "The store");
  const { log_kind: logKind, blob_kind: blobKind, log_id: logId, served, restoring } = head;
  return { logKind, blobKind, logId, served, restoring };
}

export function assertReadable({ format, release }: { format: number; release: string }, what: string): void {
  if (format !== FORMAT)
    throw refuse("STORE_MISMATCH", `${what} has format ${format}; this release reads format ${FORMAT}.`);
  assertNotNewer(release, what);
}

export async function holdsStore(db: Db): Promise<boolean> {
  return (
    (await db.query(sql`select from pg_tables where schemaname = ${LOG_SCHEMA} and tablename = 'head'`))
      .length > 0
  );
}
