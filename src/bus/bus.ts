import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Store } from "../store/store.ts";
import { overPostgres } from "./postgres.ts";

const RECONNECT_MS = 1000;

export interface RelayStatus {
  connected: boolean;
  /** The last position that JetStream is known to hold. */
  published: number;
  /** How many commits are past that. */
  lag: number;
}

export interface Bus {
  /** Nothing, without NATS. */
  relayStatus(): RelayStatus | undefined;
  close(): Promise<void>;
}

/** Connects this node to the others and to JetStream, in the background. No write ever waits for it. */
export function openBus(
  store: Store,
  { natsUrl, databaseUrl }: { natsUrl?: URL; databaseUrl?: string },
  logger: Pick<Logger, "warn">,
): Bus {
  const stopping = new AbortController();
  const { signal } = stopping;
  let connected = false;
  let published = 0;
  let lastProblem: string | undefined;

  async function connection(): Promise<void> {
    if (!natsUrl) return overPostgres(`${databaseUrl}`, store.present, signal);
    const { overNats } = await import("./nats.ts");
    const note = (position: number) => {
      [connected, published, lastProblem] = [true, position, undefined];
    };
    return overNats(natsUrl, store, note, signal);
  }

  async function stayConnected(): Promise<void> {
    while (!signal.aborted) {
      await connection().catch(({ message }: Error) => {
        if (!signal.aborted && message !== lastProblem)
          logger.warn({ problem: message }, `${natsUrl ? "NATS" : "LISTEN"} is unavailable; still trying`);
        lastProblem = message;
      });
      connected = false;
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
  }

  const running = natsUrl || databaseUrl ? stayConnected() : undefined;
  return {
    relayStatus: () => natsUrl && { connected, published, lag: store.present.head.position - published },
    async close() {
      stopping.abort();
      await running;
    },
  };
}
