import type { Sql } from "sql-template-tag";
import type { Commit } from "../domain/commit.ts";
import type { Entity, Identified } from "../domain/entity.ts";
import type { EventType, NewEvent, Origin } from "../domain/event.ts";
import type { Blobs, Db } from "../readmodels/scope.ts";
import type { Table } from "../readmodels/table.ts";

/** Collects a batch's changes to the read models. The engine makes a few set-based statements of them. */
export interface Rows {
  /** Adds a row whose key is new. */
  insert<Row>(table: Table<Row>, row: Row): void;
  /** Adds a row, or merges it into the one that has its key. */
  put<Row>(table: Table<Row>, row: Row): void;
  remove<Row>(table: Table<Row>, key: Partial<Row>): void;
  /**
   * Runs a statement on `table`, in order with the other changes. The cache does not see it, so of cached
   * entities it may only remove those that nothing can reach any more.
   */
  run<Row>(table: Table<Row>, statement: Sql): void;
}

export interface Projecting extends Origin {
  rows: Rows;
  /** An entity that this event touched, as the event left it. */
  touched<State extends Identified>(entity: Entity<State>, id: string): State;
}

export interface Reaction {
  type: string;
  react(data: NewEvent["data"], context: Projecting): void;
}

export interface Stepping {
  db: Db;
  blobs: Blobs;
  rows: Rows;
}

/**
 * Work that reads blobs, or would hold the writer up. It is done in short steps, after the commit and before its
 * answer. When none is left, the rows must not depend on when the steps were taken.
 */
export interface Deferral {
  /** What is left to do, with the `position` of the commit. It shares an `id` with the rows that are to change. */
  backlog: Table<never>;
  /** The reactions that add to the backlog. */
  wokenBy: Reaction[];
  /** Does a bounded part of it, and removes what it has finished. Steps never overlap, on any node. */
  step(context: Stepping): Promise<void>;
}

/**
 * Turns events into rows. It reads no clock, calls nothing outside, and never branches on content,
 * which may have been erased by the time of a replay.
 */
export interface Projection {
  tables: Table<never>[];
  /** The entity whose state `tables[0]` holds, a row for each. */
  keeps?: { entity: Entity; cached: boolean };
  reactions?: Reaction[];
  defers?: Deferral;
  onCommit?(commit: Commit, rows: Rows): void;
}

/** Keeps an entity's state, as its `evolve` leaves it, in a table. Large or numerous ones are not cached. */
export function keep<State extends Identified>(
  entity: Entity<State>,
  table: Table<State>,
  { cached = true } = {},
): Projection {
  return { tables: [table], keeps: { entity, cached } };
}

export function on<Data, Stored>(
  event: EventType<Data, Stored>,
  react: (data: Stored, context: Projecting) => void,
): Reaction {
  return { type: event.type, react: (data, context) => react(data as Stored, context) };
}
