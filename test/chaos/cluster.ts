import { setTimeout as sleep } from "node:timers/promises";
import { startEventStore } from "../support/eventstore.ts";
import { natsServer } from "../support/nats.ts";
import { startPostgres } from "../support/postgres.ts";
import { serveProcess } from "../support/rip.ts";
import { freePort } from "../support/scratch.ts";
import { newStore } from "../support/store.ts";
import { wireTo } from "./wire.ts";

export const STORES = ["embedded", "postgres", "eventstore"];

/**
 * A node that is started again whenever it ends, as a service manager would. Clients reach it over `wire`.
 * `crashes` counts the times that it ended although nobody had killed it.
 */
async function supervisedNode(env) {
  const port = await freePort();
  const wire = await wireTo(port);
  let wanted = true;
  const node = {
    wire,
    url: `http://127.0.0.1:${wire.port}`,
    crashes: 0,
    process: await serveProcess(env, port),
  };
  const supervising = (async () => {
    while (wanted) {
      const ended = node.process;
      const [, signal] = await ended.exited;
      if (wanted && signal !== "SIGKILL") node.crashes += 1;
      while (wanted && node.process === ended) {
        await sleep(100);
        node.process = await serveProcess(env, port).catch(() => ended);
      }
    }
  })();
  node.close = async () => {
    wanted = false;
    wire.close();
    await Promise.all([node.process.stop("SIGKILL"), supervising]);
    await node.process.stop("SIGKILL");
  };
  return node;
}

/** One node on the embedded store, or two that reach Postgres, NATS and perhaps an event store over wires. */
export async function startCluster(store) {
  const env = await newStore("embedded");
  if (store === "embedded") {
    const node = await supervisedNode(env);
    return { env, nodes: [node], wires: [node.wire], close: node.close };
  }
  const [postgres, nats] = await Promise.all([startPostgres(), natsServer()]);
  nats.start();
  const eventStore = store === "eventstore" ? await startEventStore() : undefined;
  const wires = [];
  const overWire = async (address) => {
    const url = new URL(address);
    wires.push(await wireTo(Number(url.port)));
    url.port = wires.at(-1).port;
    return url.href;
  };
  env.RIPLOG_DATABASE_URL = await overWire(await postgres.createDatabase());
  env.RIPLOG_NATS_URL = await overWire(nats.url);
  if (eventStore) env.RIPLOG_EVENTSTORE_URL = `${await overWire(eventStore.url)}&defaultDeadline=2000`;
  const nodes = [await supervisedNode(env), await supervisedNode(env)];
  return {
    env,
    nodes,
    postgres,
    nats,
    eventStore,
    wires: [...wires, ...nodes.map(({ wire }) => wire)],
    async close() {
      await Promise.all(nodes.map((node) => node.close()));
      for (const wire of wires) wire.close();
      await Promise.all([postgres.stop(), nats.stop(), eventStore?.stop()]);
    },
  };
}
