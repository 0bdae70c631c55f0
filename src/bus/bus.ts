import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { RelayStatus } from "../../readmodels/scope.ts";
import type { Store } from "../store/store.ts";
import { overPostgres } from "./postgres.ts";

const RECONNECT_MS = 1000;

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

  /** `connection` lasts until it is lost. It calls `working` to have its next problem logged again. */
  async function stayConnected(name: string, connection: (working: () => void) => Promise<void>) {
    let lastProblem: string | undefined;
    const working = () => {
      lastProblem = undefined;
    };
    while (!signal.aborted) {
      await connection(working).catch(({ message }: Error) => {
        if (!signal.aborted && message !== lastProblem)
          logger.warn({ problem: message }, `${name} is unavailable; still trying`);
        lastProblem = message;
      });
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
  }

  async function throughNats(url: URL, working: () => void): Promise<void> {
    const { overNats } = await import("./nats.ts");
    const note = (position: number) => {
      [connected, published] = [true, position];
      working();
    };
    await overNats(url, store, note, signal).finally(() => {
      connected = false;
    });
  }

  // Both carry rings, since a node cannot know which of them another node has lost.
  const running = Promise.all([
    databaseUrl && stayConnected("LISTEN", () => overPostgres(databaseUrl, store.present, signal)),
    natsUrl && stayConnected("NATS", (working) => throughNats(natsUrl, working)),
  ]);
  return {
    relayStatus: () => natsUrl && { connected, published, lag: store.present.head.position - published },
    async close() {
      stopping.abort();
      await running;
    },
  };
}
