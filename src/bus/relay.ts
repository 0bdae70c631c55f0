import { once } from "node:events";
import type { NatsConnection, NatsError } from "nats";
import type { Link } from "../log/chain.ts";
import { readLinks } from "../log/commits.ts";
import type { Store } from "../store/store.ts";

const PAGE_COMMITS = 200;
const HEADER_BYTES = 512;
const NO_SUCH_STREAM = 10_059;
const WRONG_LAST_SEQUENCE = 10_071;

const codeOf = (error: unknown) => (error as NatsError).api_error?.err_code;

/** A commit that NATS would refuse must not hold up all those after it. */
function payload({ commit, hash }: Link, maxBytes: number): string {
  const whole = JSON.stringify({ ...commit, hash });
  if (Buffer.byteLength(whole) + HEADER_BYTES <= maxBytes) return whole;
  return JSON.stringify({ ...commit, hash, subjects: {}, events: [], truncated: true });
}

/**
 * Publishes the log to JetStream. Each commit is accepted only as the sequence that equals its position, so the
 * stream is its own checkpoint, and no crash or second node can cause a gap, a repeat or a change of order.
 */
export async function relay(
  connection: NatsConnection,
  { db, present, identity }: Store,
  published: (position: number) => void,
  signal: AbortSignal,
): Promise<never> {
  const name = `RIPLOG_${identity.logId}`;
  const subject = `riplog.${identity.logId}.commits`;
  const { streams } = await connection.jetstreamManager();
  const stream = connection.jetstream();
  const checkpoint = async () => {
    const { state } = await streams.info(name).catch((error) => {
      if (codeOf(error) !== NO_SUCH_STREAM) throw error;
      return streams.add({ name, subjects: [subject] });
    });
    await present.sync();
    if (state.last_seq > present.head.position)
      throw new Error(`The stream ${name} is ahead of the log. Delete it, and it is published anew.`);
    return state.last_seq;
  };
  const publish = (link: Link) =>
    stream.publish(subject, payload(link, connection.info?.max_payload ?? 0), {
      msgID: `${link.commit.position}`,
      expect: { lastSequence: link.commit.position - 1 },
    });

  for (let position = await checkpoint(); ; ) {
    published(position);
    signal.throwIfAborted();
    if (position >= present.head.position) await once(present, "commits", { signal });
    const through = Math.min(present.head.position, position + PAGE_COMMITS);
    const links = await readLinks(db, position + 1, through);
    try {
      await Promise.all(links.map(publish));
      position = through;
    } catch (error) {
      if (codeOf(error) !== WRONG_LAST_SEQUENCE) throw error;
      position = await checkpoint();
    }
  }
}
