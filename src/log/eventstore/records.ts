import { v5 as uuidOf } from "uuid";
import type { Commit, StoredEvent } from "../../../domain/commit.ts";
import type { Link } from "../chain.ts";

/** One entry of the stream: an event, or the mark of a commit that has none. Part of the stored format. */
export interface StreamRecord {
  id: string;
  type: string;
  data: StoredEvent["data"];
  /** Only a record that another program wrote has none. */
  metadata:
    | undefined
    | {
        $correlationId: string;
        position: number;
        /** Only events have a version. */
        v?: number;
        seal?: string;
        /** The last record of a commit closes it, with its hash and all that is not in its events. */
        hash?: string;
        commit?: Omit<Commit, "events">;
      };
}

const ID_NAMESPACE = "6f0b1c0e-5d0c-4b53-9a57-0c6f3f1d7a42";

/** Ids follow from the commit's hash, which is how the event store knows a batch that is sent again. */
export function recordsOf({ commit: { events, ...commit }, hash }: Link): StreamRecord[] {
  const mark = { type: commit.error ? "command.refused" : "command.accepted", data: {} };
  const parts = events.length > 0 ? events : [mark];
  return parts.map(({ type, data, ...rest }, index) => ({
    id: uuidOf(`${hash}:${index}`, ID_NAMESPACE),
    type,
    data,
    metadata: {
      $correlationId: commit.run_id,
      position: commit.position,
      ...rest,
      ...(index === parts.length - 1 && { hash, commit }),
    },
  }));
}

/** Puts records together again, wherever a page cuts them. */
export class Assembly {
  #open: StreamRecord[] = [];

  /** Some records still wait for the one that closes their commit. */
  get unfinished(): boolean {
    return this.#open.length > 0;
  }

  /** Answers the commit that `record` closes, if it closes one. */
  add(record: StreamRecord): Link | undefined {
    this.#open.push(record);
    const { hash, commit } = record.metadata ?? {};
    if (!hash || !commit) return undefined;
    const records = this.#open.splice(0);
    // A record that Riplog did not write is kept as an event, so that the commit fails its hash.
    const isMark = records.length === 1 && record.metadata?.v === undefined;
    return { commit: { ...commit, events: isMark ? [] : records.map(eventOf) }, hash };
  }
}

function eventOf({ type, data, metadata }: StreamRecord): StoredEvent {
  return { type, v: metadata?.v ?? 0, data, ...(metadata?.seal && { seal: metadata.seal }) };
}
