import {
  AccessDeniedError,
  MaxAppendSizeExceededError,
  NO_STREAM,
  NotLeaderError,
  StreamDeletedError,
  StreamNotFoundError,
  WrongExpectedVersionError,
} from "@eventstore/db-client";
import { refuse } from "../../../domain/errors.ts";
import { HeadMoved } from "../head.ts";
import { type Connection, connect } from "./connect.ts";
import type { StreamRecord } from "./records.ts";

/** The least that any supported server takes in one append, as it comes. */
const MAX_APPEND_BYTES = 1024 * 1024;

/** One stream of an event store. Every call ends within a deadline, and fails in Riplog's own terms. */
export class Stream {
  readonly #connection: Connection;
  #failing = false;

  constructor(
    url: string,
    private readonly name: string,
  ) {
    this.#connection = connect(url);
  }

  /** Refuses records that are bound to fail, while their outcome is still certain and nothing is locked. */
  async admit(records: StreamRecord[]): Promise<void> {
    if (Buffer.byteLength(JSON.stringify(records)) > MAX_APPEND_BYTES) throw tooLarge(MAX_APPEND_BYTES);
    if (this.#failing) await this.read(0, 1);
  }

  /** Appends to a stream that holds exactly `length` records, or throws `HeadMoved`. */
  async append(length: number, records: StreamRecord[]): Promise<void> {
    try {
      await this.#send(length, records);
    } catch (error) {
      const certain = certainFailure(error);
      if (certain) throw certain;
      // However the second try fails, that says nothing of the first.
      await this.#send(length, records).catch(() => this.#readBack(length, records, error));
    }
  }

  /** Up to `count` records, from the revision `from` on. A stream that is not there is empty. */
  async read(from: number, count: number): Promise<StreamRecord[]> {
    const { client, options } = this.#connection;
    const call = client.readStream(this.name, { ...options, fromRevision: BigInt(from), maxCount: count });
    // It may still fail after it has been given up.
    call.on("error", () => {});
    try {
      const found = await this.#watch(call.map(({ event }) => event).toArray());
      this.#failing = false;
      return found;
    } catch (error) {
      call.cancel().catch(() => {});
      this.#failing = !(error instanceof StreamNotFoundError);
      if (this.#failing) throw certainFailure(error) ?? unavailable(error);
      return [];
    }
  }

  close(): Promise<void> {
    return this.#connection.client.dispose();
  }

  async #send(length: number, records: StreamRecord[]): Promise<void> {
    const { client, options } = this.#connection;
    const events = records.map((record) => ({ ...record, contentType: "application/json" as const }));
    const expectedRevision = length === 0 ? NO_STREAM : BigInt(length - 1);
    const sent = client.appendToStream(this.name, events, { ...options, expectedRevision });
    if (!(await this.#watch(sent)).success) throw new HeadMoved();
  }

  /** Finding nothing settles nothing: the append may still be on its way. */
  async #readBack(length: number, records: StreamRecord[], cause: unknown): Promise<void> {
    const found = await this.read(length, records.length).catch(() => []);
    if (found.at(-1)?.id === records.at(-1)?.id) return;
    if (found[0] && found[0].id !== records[0]?.id) throw new HeadMoved();
    this.#failing = true;
    throw refuse(
      "OUTCOME_UNKNOWN",
      `${unavailable(cause).message} The write may or may not have been applied.`,
    );
  }

  /** The client ignores the deadline of a read, and has none while it looks for a cluster's leader. */
  #watch<Result>(call: Promise<Result>): Promise<Result> {
    const { deadline } = this.#connection.options;
    return new Promise((resolve, reject) => {
      const watchdog = setTimeout(() => reject(new Error(`no answer in ${deadline} ms`)), deadline);
      call.then(resolve, reject).finally(() => clearTimeout(watchdog));
    });
  }
}

/** The failures after which a call has surely written nothing. After any other, it may have. */
function certainFailure(error: unknown): Error | undefined {
  if (error instanceof HeadMoved || error instanceof WrongExpectedVersionError) return new HeadMoved();
  if (error instanceof MaxAppendSizeExceededError) return tooLarge(error.maxAppendSize);
  if (error instanceof StreamDeletedError) return refuse("STORE_MISMATCH", "The log's stream was deleted.");
  if (error instanceof AccessDeniedError || error instanceof NotLeaderError) return unavailable(error);
  return undefined;
}

const tooLarge = (limit: number) =>
  refuse(
    "PAYLOAD_TOO_LARGE",
    `The command's events are past the event store's limit of ${limit} bytes for one append. Do it in parts.`,
  );

function unavailable(cause: unknown) {
  const reason = cause instanceof Error ? cause.message : cause;
  return Object.assign(refuse("UNAVAILABLE", `The event store is unavailable (${reason}).`), { cause });
}
