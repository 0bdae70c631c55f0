import pg from "pg";
import sql, { empty, type Sql } from "sql-template-tag";
import type { Db } from "../../readmodels/scope.ts";

/** Where the log ends. */
export interface Tip {
  position: number;
  hash: string;
  /** How many records the log holds: one for each event, and one for each commit that has none. */
  records: number;
}

export const GENESIS: Tip = { position: 0, hash: "0".repeat(64), records: 0 };

/** The one row that orders all writers. */
export interface Head extends Tip {
  /** The version of the read models. */
  views: string | null;
  /** The newest release that has served the store. */
  release: string;
  /** Changes whenever the read models are swapped for new ones, or a newer release takes over. */
  generation: string;
}

/** Another writer, or a rebuild, got in first. Nothing was written. */
export class HeadMoved extends Error {}

export async function readHead(db: Db, { lock = false } = {}): Promise<Head> {
  const [head] = await db.query<Head>(sql`
    select position, hash, records, views, release, generation from head
    where only_row = ${true} ${lock ? sql`for update` : empty}`);
  if (!head) throw new Error("The store has lost its head row");
  return head;
}

/**
 * Takes the head's lock and moves it, or fails the whole statement if it is no longer at `from`. A batch
 * can thus be fenced and written in one round trip.
 */
export const moveHead = (from: Head, to: Tip): Sql => sql`
  update head set hash = ${to.hash}, records = ${to.records},
    position = case when hash = ${from.hash} and generation = ${from.generation} then ${to.position}::bigint end`;

/** Turns the failure of `moveHead` into `HeadMoved`. */
export function rethrowFenced(error: unknown): never {
  const fenced = error instanceof pg.DatabaseError && error.code === "23502" && error.table === "head";
  throw fenced ? new HeadMoved() : error;
}
