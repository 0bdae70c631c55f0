import type { Events, Items, Operations } from "./catalog.ts";

export type OperationName = keyof Operations;

export type Input<Name extends OperationName> = Operations[Name]["input"];

export type Data<Name extends OperationName> = Operations[Name]["data"];

/** The envelope of a call that succeeded. */
export interface Success<Content> {
  schema_version: 1;
  command: string;
  occurred_at: string;
  run_id?: string;
  /** The log position that the answer reflects. */
  position?: number;
  ok: true;
  data: Content;
  /** Where `data` is a bare page of rows. */
  nextCursor?: string | null;
}

/** A download is its bytes, as a Node stream. Anything else is an envelope. */
export type Answer<Name extends OperationName> =
  Data<Name> extends AsyncIterable<Uint8Array> ? Data<Name> : Success<Data<Name>>;

/** Ignore the types that you do not know: a newer server has more. */
export type WatchedEvent = { [Type in keyof Events]: { type: Type; data: Events[Type] } }[keyof Events];

/** What one command did, as far as the watcher may see it. */
export interface WatchedCommit {
  position: number;
  occurred_at: string;
  run_id: string;
  actor: string;
  account_id: string | null;
  command: string;
  events: WatchedEvent[];
}

export interface ClientOptions {
  /** The server. Without it, `TOKENRIP_API_URL`, `TOKENRIP_API_KEY` and `TOKENRIP_RUN_ID` supply the defaults. */
  url?: string | URL;
  /** An API key, or an operator's login. */
  apiKey?: string;
  /** The supervised account that an operator's login acts as. */
  account?: string;
  /** The token of a share link. */
  link?: string;
  /** The run that writes join. */
  run?: string;
}

export interface ReadOptions {
  /** Ends the call with the signal's reason. A write that has been sent may be applied all the same. */
  signal?: AbortSignal;
}

export interface CallOptions extends ReadOptions {
  /** A write's idempotency key. One is made if you give none. */
  key?: string;
  /** The run that this write joins. */
  run?: string;
  /** The path or the bytes of a file, for a write that takes one. An upload that breaks off is resumed. */
  file?: string | Uint8Array;
}

/** The input may be left out where all of its fields may. */
type Arguments<Name extends OperationName, Options> =
  Record<never, never> extends Input<Name>
    ? [input?: Input<Name>, options?: Options]
    : [input: Input<Name>, options?: Options];

export interface Client {
  /** Calls an operation, and throws a `RiplogError` if it fails. Every retry of a write bears the same key. */
  call<Name extends OperationName>(name: Name, ...rest: Arguments<Name, CallOptions>): Promise<Answer<Name>>;
  /** Each page of a list, fetched when it is asked for. The input's `limit` is the size of a page. */
  pages<Name extends keyof Items>(
    name: Name,
    ...rest: Arguments<Name, ReadOptions>
  ): AsyncGenerator<Success<Data<Name>>>;
  /** Each item of a list, over all of its pages. */
  items<Name extends keyof Items>(
    name: Name,
    ...rest: Arguments<Name, ReadOptions>
  ): AsyncGenerator<Items[Name]>;
  /** Each commit that you may see, in order. After a break it connects again, and misses and repeats nothing. */
  watch(input?: Input<"watch">, options?: ReadOptions): AsyncGenerator<WatchedCommit>;
  /** A client of the same server that differs in these options. */
  with(options: Omit<ClientOptions, "url">): Client;
}
