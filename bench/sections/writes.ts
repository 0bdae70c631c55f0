import { randomUUID } from "node:crypto";
import { VIEWS_SCHEMA } from "../../src/db/schemas.ts";
import { compare } from "../support/compare.ts";
import { newDatabase, query } from "../support/database.ts";
import {
  anyMessage,
  type Conversation,
  dataOf,
  get,
  inTurn,
  openThreads,
  withHeader,
} from "../support/fill.ts";
import { load } from "../support/load.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startPeer, startRiplog } from "../support/servers.ts";
import { assertAllAre, storedMessages } from "../support/stored.ts";

const THREADS = 1000;

const WORKLOADS = [
  { title: "1 connection", connections: 1, threads: THREADS },
  { title: "64 over 1,000 threads", connections: 64, threads: THREADS },
  { title: "64 on one thread", connections: 64, threads: 1 },
];

type Workload = (typeof WORKLOADS)[number];

interface Contender {
  url: string;
  databaseUrl?: string;
  keyed?: boolean;
  /** Counts that must each equal the messages that it has acknowledged. */
  stored(threads: Conversation[]): Promise<Record<string, number>>;
}

export const section: Section = {
  summary: "messages sent over HTTP, and acknowledged once durable",
  async run({ quick, report }) {
    const [rounds, seconds] = quick ? [3, 1] : [5, 5];
    const [riplog, keyed, embedded, emmett, statement] = await Promise.all([
      ours("postgres").then(warmedUp),
      ours("postgres").then((server) => warmedUp({ ...server, keyed: true })),
      ours("embedded").then(warmedUp),
      peer("emmett", 8).then(warmedUp),
      peer("one-statement", 24).then(warmedUp),
    ]);
    for (const workload of WORKLOADS) {
      const figures = await compare(rounds, {
        Riplog: () => riplog(workload, seconds),
        "Emmett, tuned": () => emmett(workload, seconds),
        "One SQL statement, no log": () => statement(workload, seconds),
        "Riplog, with idempotency keys": () => keyed(workload, seconds),
        "Riplog, embedded": () => embedded(workload, seconds),
      });
      const {
        Riplog: { rate, p99 },
        "Emmett, tuned": tuned,
        "One SQL statement, no log": bare,
      } = figures;
      const many = workload.connections > 1;
      report.loads(workload.title, figures);
      report.ratio("Rate against Emmett", rate / tuned.rate, { atLeast: many ? 4 : 1.5 });
      report.ratio("Rate against one statement", rate / bare.rate, many ? { atLeast: 1 } : undefined);
      report.ratio("p99 against Emmett", p99 / tuned.p99, many ? { atMost: 0.5 } : undefined);
    }
  },
};

async function ours(kind: StoreKind): Promise<Contender> {
  const { url, env } = await startRiplog(kind);
  const databaseUrl = env.RIPLOG_DATABASE_URL;
  if (databaseUrl) return { url, databaseUrl, stored: () => storedMessages(databaseUrl, VIEWS_SCHEMA) };
  return { url, stored: (threads) => storedInThreads(url, threads) };
}

/** Only its server can open an embedded store, so this asks that for the length of every thread. */
async function storedInThreads(url: string, threads: Conversation[]) {
  let total = 0;
  await load({ url }, { connections: 8, turns: threads.length, seconds: 60 }, async (send, index) => {
    const { id, apiKeys } = inTurn(threads, index);
    const thread = await send(get(`/v0/threads/${id}`, apiKeys[0]));
    total += dataOf<{ message_count: number }>(thread).message_count;
  });
  return { threads: total };
}

/** Each has the size of pool that was fastest for it on two cores, of 4, 8 and 24. */
async function peer(name: string, poolSize: number): Promise<Contender> {
  const databaseUrl = await newDatabase();
  const { url } = await startPeer(new URL(`../peers/${name}.ts`, import.meta.url), {
    DATABASE_URL: databaseUrl,
    POOL_SIZE: `${poolSize}`,
  });
  return { url, databaseUrl, stored: () => storedMessages(databaseUrl) };
}

/** Answers a way to run a workload on it, which checks afterwards that it holds just what it acknowledged. */
async function warmedUp(contender: Contender) {
  const all = await openThreads(contender, THREADS);
  let acknowledged = THREADS;

  async function run({ connections, threads }: Omit<Workload, "title">, seconds: number, turns?: number) {
    const chosen = all.slice(0, threads);
    const figures = await load(contender, { connections, seconds, turns }, (send) => {
      const request = anyMessage(chosen);
      return send(contender.keyed ? withHeader(request, "idempotency-key", randomUUID()) : request);
    });
    acknowledged += figures.acknowledged;
    assertAllAre(acknowledged, await contender.stored(all), contender.url);
    return figures;
  }

  await run({ connections: 16, threads: THREADS }, 60, 2000);
  // Autovacuum would do it within a minute; until then, prepared statements keep plans made for empty tables.
  if (contender.databaseUrl) await query(contender.databaseUrl, "analyze");
  return run;
}
