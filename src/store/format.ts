import { randomUUID } from "node:crypto";
import sql, { raw } from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import type { Settings } from "../../domain/settings.ts";
import type { Db } from "../../readmodels/scope.ts";
import type { Database } from "../db/database.ts";
import { LOG_SCHEMA } from "../db/schemas.ts";
import { GENESIS } from "../log/head.ts";

/** The version of the stored format: the tables below, the events in them, and the blobs. */
const FORMAT = 1;

const TABLES = `
  create schema if not exists ${LOG_SCHEMA};

  create table ${LOG_SCHEMA}.head (
    only_row boolean primary key default true check (only_row),
    format integer not null,
    log_kind text not null,
    log_id uuid not null,
    position bigint not null,
    hash text not null,
    records bigint not null,
    views text,
    generation uuid not null,
    served json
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
  );`;

/** What a store says of itself. */
export interface Identity {
  format: number;
  logKind: "sql" | "eventstore";
  logId: string;
  /** The settings of the server that last served it, under which offline reads are answered. */
  served: Settings | null;
}

/** Makes the log's tables in an empty database. Of several nodes that start at once, one does. */
export function createIfEmpty(db: Database, logKind: Identity["logKind"]): Promise<void> {
  return db.transaction(async (locked) => {
    await locked.query(sql`select pg_advisory_xact_lock(hashtext(${LOG_SCHEMA}))`);
    if (await exists(locked)) return;
    const [{ encoding } = {}] = await locked.query<{ encoding?: string }>(
      sql`select current_setting('server_encoding') as encoding`,
    );
    if (encoding !== "UTF8")
      throw refuse("INVALID_SETTING", `The database's encoding is ${encoding}, not UTF8.`);
    await locked.query(raw(TABLES));
    await locked.query(sql`
      insert into head (format, log_kind, log_id, position, hash, records, generation)
      values (${FORMAT}, ${logKind}, ${randomUUID()}, 0, ${GENESIS.hash}, 0, ${randomUUID()})`);
  });
}

export async function readIdentity(db: Db): Promise<Identity> {
  const [identity] = (await exists(db))
    ? await db.query<Identity>(sql`select format, log_kind as "logKind", log_id as "logId", served from head`)
    : [];
  if (!identity) throw refuse("STORE_NOT_FOUND", "The database holds no Riplog store.");
  if (identity.format !== FORMAT) {
    throw refuse(
      "STORE_MISMATCH",
      `The store has format ${identity.format}; this release reads format ${FORMAT}.`,
    );
  }
  return identity;
}

async function exists(db: Db): Promise<boolean> {
  return (
    (await db.query(sql`select from pg_tables where schemaname = ${LOG_SCHEMA} and tablename = 'head'`))
      .length > 0
  );
}
