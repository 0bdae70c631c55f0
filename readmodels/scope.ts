import type { Readable } from "node:stream";
import sql, { empty, type Sql } from "sql-template-tag";
import type { Key } from "../domain/account/state.ts";
import type { Caller } from "../domain/caller.ts";
import type { Entity, Identified } from "../domain/entity.ts";
import type { DocumentFormat } from "../domain/file/media.ts";
import type { Limits, Settings } from "../domain/settings.ts";
import type { History } from "./history/history.ts";

export interface Db {
  /** Times come back as ISO strings, and bigints as numbers. */
  query<Row>(statement: Sql): Promise<Row[]>;
}

/** The values that an entity must have. A list stands for any of its values. */
export type Matching<State> = { [Field in keyof State]?: State[Field] | State[Field][] };

/**
 * The present state. To a command it includes the commands decided before it in the same batch: `get`,
 * `all`, `one` and `find` see those in memory, while `query` has the writer commit them first and so ends the
 * batch. Entities are shared with the cache and must not be changed.
 */
export interface World extends Db {
  get<State extends Identified>(entity: Entity<State>, id: string): Promise<State | undefined>;
  /** Those of the entities that exist, by id, for at most one query. */
  all<State extends Identified>(entity: Entity<State>, ids: string[]): Promise<Map<string, State>>;
  /** The entity that has these values, where at most one can. */
  one<State extends Identified>(entity: Entity<State>, match: Partial<State>): Promise<State | undefined>;
  /** Every entity that has these values, in no order. Use it only where there are few. */
  find<State extends Identified>(entity: Entity<State>, match: Matching<State>): Promise<State[]>;
}

export interface StoredBlob {
  id: string;
  sizeBytes: number;
  sha256: string;
}

export interface Blobs {
  /** Resolves once the bytes are durable. */
  put(bytes: Readable): Promise<StoredBlob>;
  open(id: string, range?: ByteRange): Promise<Readable>;
  remove(id: string): Promise<void>;
  /** Notes that an event names the blob. Until then it is unsettled: a crash would leave it an orphan. */
  settle(id: string): Promise<void>;
  unsettledSince(time: Date): Promise<string[]>;
  staging: Staging;
}

/** Both ends count. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where an upload's bytes wait for the write that names them. A name that holds nothing is empty. */
export interface Staging {
  /** Answers where the bytes ended. Refuses an offset that would leave a gap. */
  write(name: string, offset: number, bytes: AsyncIterable<Buffer>): Promise<number>;
  open(name: string): Promise<{ sizeBytes: number; bytes: Readable }>;
  rename(from: string, to: string): Promise<void>;
  remove(name: string): Promise<void>;
  untouchedSince(time: Date): Promise<string[]>;
  /** How many bytes each upload holds whose name begins with `prefix`. */
  sizes(prefix: string): Promise<Map<string, number>>;
}

export interface Document extends Omit<StoredBlob, "id"> {
  format: DocumentFormat;
  open(): Promise<Readable>;
}

/** Bounded in time and memory. Refuses with `UNREADABLE` and the reason. */
export type ExtractText = (document: Document, limits: Limits) => Promise<string>;

/** Encrypts under the master key. A secret is sealed before it goes into an event's content. */
export interface Secrets {
  seal(text: string): string;
  open(sealed: string): string;
  /** A keyed hash, for a secret that is short enough to be found again from a plain one. */
  fingerprint(text: string): string;
}

/** The commits that a listener was woken for all lie in this span of positions. */
export interface News {
  after: number;
  through: number;
}

export interface Listener<Who extends Caller = Caller> {
  /** Every commit up to here came before the listener, or has been passed on by `next` if it had to be. */
  readonly position: number;
  /** It was closed, the client has gone, or the server is stopping. */
  ended: AbortSignal;
  /** Nothing, once `ms` have passed or it is closed. Refuses when the server is stopping. */
  next(ms: number): Promise<News | undefined>;
  /** The scope as it is now. Refuses a caller whose rights have ended. */
  renew(): Promise<Scope<Who>>;
  close(): void;
}

/**
 * Hears of the commits, of any node, on some topics: a subject as `kind:id`, an event's type, or one from
 * `watch/topics.ts`. Most operations want `waitFor`. A decision must never wait, for it holds up the writer.
 */
export type Listen<Who extends Caller> = (topics: string[]) => Listener<Who>;

export interface RelayStatus {
  connected: boolean;
  /** The last position that JetStream is known to hold. */
  published: number;
  /** How many commits are past that. */
  lag: number;
}

/** All that an operation may consult. */
export interface Scope<Who extends Caller = Caller> {
  world: World;
  history: History;
  blobs: Blobs;
  extractText: ExtractText;
  secrets: Secrets;
  listen: Listen<Who>;
  /** Nothing, without NATS. */
  relayStatus(): RelayStatus | undefined;
  caller: Who;
  /** The API key that the call was made with. */
  key?: Key;
  now: string;
  settings: Settings;
}

/** An entity that another one refers to, and that therefore exists. */
export async function referred<State extends Identified>(world: World, entity: Entity<State>, id: string) {
  const state = await world.get(entity, id);
  if (!state) throw new Error(`${entity.kind} ${id} is referred to, but does not exist`);
  return state;
}

/** `and <condition>` when `value` was given. */
export const andIf = (value: unknown, condition: Sql) =>
  value === undefined ? empty : sql`and ${condition}`;

/** `and <condition>` on `archived_at`: only what is archived, everything, or as usual only what is not. */
export function andArchival({
  archived,
  include_archived,
}: {
  archived?: boolean;
  include_archived?: boolean;
}) {
  if (archived) return sql`and archived_at is not null`;
  return include_archived ? empty : sql`and archived_at is null`;
}
