import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { newAccount } from "../../test/support/api.ts";
import { percentile } from "../support/compare.ts";
import { Connection } from "../support/connection.ts";
import { query } from "../support/database.ts";
import { post } from "../support/fill.ts";
import { load } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Section } from "../support/section.ts";
import { type Riplog, startRiplog, stopServers } from "../support/servers.ts";

const WAITERS = 1000;

/** Each waiter is an account with a thread of its own, in which it has read everything. */
async function crowd(server: Riplog) {
  const account = () => newAccount(() => server.url);
  const sender = await account();
  const members: { apiKey: string; thread: string }[] = [];
  await load(server, { connections: 32, turns: WAITERS + 1, seconds: 600 }, async () => {
    const { id, apiKey } = await account();
    members.push({ apiKey, thread: (await sender.ok("thread.create", { collaborators: [id] })).id });
  });
  const message = (thread: string) =>
    post(`/v0/threads/${thread}/messages`, sender.apiKey, { body: prose() });
  return { bystander: `${members.pop()?.thread}`, members, message };
}

/** Sends one message at a time, each to a waiter who then clears it and waits again, so the crowd never thins. */
async function measure(server: Riplog, rounds: number) {
  const { bystander, members, message } = await crowd(server);
  const plain = await load(server, { connections: 1, turns: 1000, seconds: 4 }, (send) =>
    send(message(bystander)),
  );

  const waiters = members.map(({ apiKey, thread }) => {
    const connection = new Connection(Number(new URL(server.url).port), 0);
    const headers = { authorization: `Bearer ${apiKey}` };
    const wait = async () => {
      const { body } = await connection.send({ method: "GET", path: "/v0/inbox?wait=3600", headers });
      return { at: performance.now(), body };
    };
    return { apiKey, thread, connection, wait, woken: wait() };
  });
  await sleep(3000);
  const idleQueries = await queriesDuring(server, 1000);

  const delays: number[] = [];
  await load(server, { connections: 1, turns: rounds * WAITERS, seconds: 8 * rounds }, async (send, turn) => {
    const waiter = waiters[turn % WAITERS];
    assert.ok(waiter);
    await send(message(waiter.thread));
    const acknowledged = performance.now();
    const { at, body } = await waiter.woken;
    delays.push(Math.max(at - acknowledged, 0));
    assert.equal(JSON.parse(`${body}`).data.threads[0].thread_id, waiter.thread);
    await send(
      post("/v0/inbox/clear", waiter.apiKey, {
        items: [{ subject_type: "thread", subject_id: waiter.thread }],
      }),
    );
    waiter.woken = waiter.wait();
    // Its first look at the empty inbox is no part of the next wake.
    await sleep(2);
  });
  for (const { woken, connection } of waiters) {
    woken.catch(() => {});
    connection.close();
  }
  return {
    send: plain.p50,
    wakes: delays.length,
    p50: percentile(delays, 0.5),
    p99: percentile(delays, 0.99),
    idleQueries,
  };
}

/** Only Postgres can be asked. It answers how many of the server's connections began a statement meanwhile. */
async function queriesDuring({ env }: Riplog, ms: number) {
  if (!env.RIPLOG_DATABASE_URL) return undefined;
  await sleep(ms);
  const active = await query(
    env.RIPLOG_DATABASE_URL,
    `select from pg_stat_activity where datname = current_database() and application_name like 'riplog%'
      and query_start > now() - $1 * interval '1 millisecond'`,
    [ms],
  );
  return active.length;
}

export const section: Section = {
  summary: "from a send's acknowledgement to its recipient's wake, among 1,000 waiting clients",
  async run({ quick, stores, report }) {
    for (const store of stores) {
      const { send, wakes, p50, p99, idleQueries } = await measure(await startRiplog(store), quick ? 1 : 3);
      assert.ok(!idleQueries, "Idle waiters caused queries.");
      report.table(
        [store, "plain send p50 ms", "wakes", "wake p50 ms", "wake p99 ms"],
        [["1,000 waiting", send, wakes, p50, p99]],
      );
      report.ratio(`${store}, a wake's p99 against a plain send's p50`, p99 / send, { atMost: 5 });
      await stopServers();
    }
  },
};
