import assert from "node:assert/strict";
import { VIEWS_SCHEMA } from "../../src/db/schemas.ts";
import { mountWithSlot } from "../../test/connection/upstream.ts";
import { newAccount } from "../../test/support/api.ts";
import { compare } from "../support/compare.ts";
import { newDatabase, query } from "../support/database.ts";
import { dataOf, fill, post } from "../support/fill.ts";
import { load, type Send } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";
import { startPeer, startRiplog, stopServers } from "../support/servers.ts";

const WORKERS = 64;
const FEW = 100;

/** The same as Emmett's in the section `writes`. */
const POOL_SIZE = 8;

interface Queue {
  url: string;
  databaseUrl: string;
  apiKey: string;
  mount: string;
  /** Counts the tasks that are done. */
  done: string;
}

export const section: Section = {
  summary: "tasks created, claimed and completed over HTTP, each step durable",
  async run({ quick, report }) {
    await throughput(quick, report);
    await stopServers();
    await backlog(quick, report);
  },
};

async function riplog() {
  const server = await startRiplog("postgres");
  const owner = await newAccount(() => server.url);
  const mount = await mountWithSlot(owner, "worker");
  const done = `select count(*) from ${VIEWS_SCHEMA}.tasks where status = 'done'`;
  return { ...server, databaseUrl: `${server.env.RIPLOG_DATABASE_URL}`, apiKey: owner.apiKey, mount, done };
}

async function pgBoss(): Promise<Queue> {
  const databaseUrl = await newDatabase();
  const program = new URL("../peers/pg-boss.ts", import.meta.url);
  const { url } = await startPeer(program, { DATABASE_URL: databaseUrl, POOL_SIZE: `${POOL_SIZE}` });
  const registered = await fetch(`${url}/v0/accounts`, { method: "POST" });
  const { api_key: apiKey } = JSON.parse(await registered.text()).data;
  return {
    url,
    databaseUrl,
    apiKey,
    mount: "tasks",
    done: "select count(*) from pgboss.job where state = 'completed'",
  };
}

const creation = ({ apiKey, mount }: Queue) => post("/v0/tasks", apiKey, { mount, instructions: prose() });

/** A fetch that skips locked jobs can miss one that is there, so a worker asks until it has one. */
async function claim({ apiKey, mount }: Queue, send: Send) {
  for (;;) {
    const answer = await send(post("/v0/task-claims", apiKey, { mount, lease: 3600 }));
    const { task, run_id: run } = dataOf<{ task: { id: string } | null; run_id: string }>(answer);
    if (task) return { id: task.id, run };
  }
}

/** Answers a way to run the workers, which checks afterwards that just what was acknowledged is done. */
async function warmedUp(queue: Queue) {
  let acknowledged = 0;
  async function run(seconds: number, turns?: number) {
    const figures = await load(queue, { connections: WORKERS, seconds, turns }, async (send) => {
      await send(creation(queue));
      const { id, run } = await claim(queue, send);
      await send(post(`/v0/tasks/${id}/complete`, queue.apiKey, { run, result: prose() }));
    });
    acknowledged += figures.acknowledged;
    const [stored] = await query<{ count: string }>(queue.databaseUrl, queue.done);
    assert.equal(Number(stored?.count), acknowledged, `${queue.url} does not hold what it acknowledged.`);
    // What autovacuum does once a minute, so that neither side is slowed by the rounds before.
    await query(queue.databaseUrl, "vacuum analyze");
    return figures;
  }
  await run(60, 2000);
  return run;
}

async function throughput(quick: boolean, report: Report) {
  const [rounds, seconds] = quick ? [3, 2] : [5, 5];
  const [ours, theirs] = await Promise.all([riplog().then(warmedUp), pgBoss().then(warmedUp)]);
  const figures = await compare(rounds, {
    Riplog: () => ours(seconds),
    "pg-boss, tuned": () => theirs(seconds),
  });
  report.loads(`${WORKERS} workers, whole tasks`, figures);
  report.ratio("Rate against pg-boss", figures.Riplog.rate / figures["pg-boss, tuned"].rate, { atLeast: 2 });
}

/** The server is restarted once they wait, so that none of the tasks is in its cache. */
async function withWaiting(count: number): Promise<Queue> {
  const filled = await riplog();
  await fill(filled, count, () => creation(filled));
  await filled.stop();
  await query(filled.databaseUrl, "analyze");
  return { ...filled, url: (await startRiplog(filled.env)).url };
}

async function backlog(quick: boolean, report: Report) {
  const many = quick ? 10_000 : 100_000;
  const [short, long] = [await withWaiting(FEW), await withWaiting(many)];
  const claiming = (queue: Queue) => async () => {
    const figures = await load(queue, { connections: 1, seconds: 60, turns: FEW }, (send) =>
      claim(queue, send),
    );
    await fill(queue, FEW, () => creation(queue));
    return figures;
  };
  const { few, all } = await compare(quick ? 5 : 15, { few: claiming(short), all: claiming(long) });
  report.loads("Claims by one worker", {
    [`${FEW} waiting`]: few,
    [`${many.toLocaleString("en")} waiting`]: all,
  });
  report.ratio("Mean time of a claim, many against few", few.rate / all.rate, { atMost: 2 });
}
