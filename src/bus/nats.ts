import { connect } from "nats";
import type { Store } from "../store/store.ts";
import { Bell } from "./bell.ts";
import { relay } from "./relay.ts";

/** Carries rings and relays commits, until the connection is lost or `signal` ends it. */
export async function overNats(
  url: URL,
  store: Store,
  published: (position: number) => void,
  signal: AbortSignal,
) {
  const [user, pass] = [url.username, url.password].map(decodeURIComponent);
  const connection = await connect({
    servers: url.host,
    name: "riplog",
    ...(pass ? { user, pass } : { token: user || undefined }),
    ...(url.protocol === "tls:" && { tls: {} }),
    // The client's own reconnection drops what is published meanwhile, and cannot be stopped before it first connects.
    reconnect: false,
    timeout: 3000,
    pingInterval: 10_000,
  });
  const ending = new AbortController();
  const fail = (error: unknown) => ending.abort(error);
  const stop = () => fail(signal.reason);
  signal.addEventListener("abort", stop);
  ending.signal.addEventListener("abort", () => void connection.close());
  const closed = connection.closed().then((error) => fail(error ?? new Error("NATS closed the connection")));
  try {
    signal.throwIfAborted();
    const subject = `riplog.${store.identity.logId}.head`;
    const send = async (text: string) => {
      connection.publish(subject, text);
      await connection.flush();
    };
    const bell = new Bell(store.present, { send, fail });
    connection.subscribe(subject, {
      callback: (error, ring) => (error ? fail(error) : bell.hear(ring.string())),
    });
    await Promise.all([bell.ringUntil(closed), relay(connection, store, published, ending.signal)]);
  } finally {
    signal.removeEventListener("abort", stop);
    await connection.close();
  }
}
