import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { connect } from "nats";
import { caller } from "../support/api.ts";
import { natsServer, withoutNats } from "../support/nats.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { receiver } from "../support/receiver.ts";
import { eventually } from "../support/scratch.ts";
import { testServer } from "../support/server.ts";
import { waitersOn, watching } from "../support/watch.ts";

async function twoNodes(t, env) {
  const one = await testServer({ store: "postgres", env }).start();
  const other = await testServer({ env: one.env }).start();
  t.after(() => one.verify().finally(() => Promise.all([one.stop(), other.stop()])));
  const [ann, bob] = [await one.account(), await one.account()];
  const send = (body = "hello") => ann.call("msg.send", { to: [bob.id], body });
  return { one, other, ann, bob, send };
}

describe("nodes that share Postgres", { skip: withoutPostgres }, () => {
  it("wake each other's waiters, also after losing their connections, and send each notice once", async (t) => {
    const { one, other, bob, send } = await twoNodes(t);
    const waiting = caller(() => other.url, bob.apiKey).ok("inbox", { wait: 30 });
    const stream = await watching(other, bob);
    await waitersOn(other, 2);
    await send();
    assert.equal((await waiting).timed_out, false);
    await stream.through((await send()).position);
    await one.sql(`select pg_terminate_backend(pid) from pg_stat_activity
      where application_name = 'riplog-bus' and datname = current_database()`);
    await stream.through((await send()).position);

    const hook = await receiver(200, one, other);
    await bob.ok("webhook.add", { url: hook.url });
    for (let count = 1; count <= 5; count += 1) {
      await send();
      await eventually(() => hook.received.length >= count);
    }
    for (const node of [one, other]) await node.advanceClock(0);
    assert.equal(hook.received.length, 5);
  });
});

describe("with NATS", { skip: withoutPostgres || withoutNats }, () => {
  it("publishes each commit once and in order through outages, and wakes other nodes", async (t) => {
    const nats = await natsServer();
    t.after(nats.stop);
    const { one, other, ann, bob, send } = await twoNodes(t, { RIPLOG_NATS_URL: nats.url });
    const caughtUp = () =>
      eventually(
        () => [one, other].every(({ bus }) => bus.relayStatus().published === one.position),
        "the relay",
        20_000,
      );
    await send("Zebra");
    assert.deepEqual(one.bus.relayStatus(), { connected: false, published: 0, lag: one.position });

    nats.start();
    await caughtUp();
    const stream = await watching(other, bob);
    await stream.through((await send()).position);
    await caughtUp();
    await nats.stop();
    const elsewhere = caller(() => other.url, ann.apiKey);
    await Promise.all(
      Array.from({ length: 20 }, () => elsewhere.ok("msg.send", { to: [ann.id, bob.id], body: "Zebra" })),
    );
    const { position } = await send();
    assert.ok(one.bus.relayStatus().lag >= 21);
    nats.start();
    await stream.through(position);
    await caughtUp();

    const connection = await connect({ servers: nats.url });
    t.after(() => connection.close());
    const { streams } = await connection.jetstreamManager();
    const name = `RIPLOG_${one.engine.store.identity.logId}`;
    assert.equal((await streams.info(name)).state.messages, position);
    for (let seq = 1; seq <= position; seq += 1) {
      const message = await streams.getMessage(name, { seq });
      assert.deepEqual([message.json().position, message.header.get("Nats-Msg-Id")], [seq, `${seq}`]);
      assert.doesNotMatch(message.string(), /Zebra/);
    }
  });
});
