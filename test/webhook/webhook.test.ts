import assert from "node:assert/strict";
import { describe, it } from "node:test";
import sql from "sql-template-tag";
import { Webhook } from "standardwebhooks";
import { unannounced } from "../../readmodels/webhook/arrivals.ts";
import { newOperator } from "../support/operators.ts";
import { receiver } from "../support/receiver.ts";
import { user } from "../support/rip.ts";
import { eventually } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

describe("webhooks", () => {
  const server = useServer();

  async function scene(status) {
    const [ann, bob, hook] = await Promise.all([
      server.account(),
      server.account(),
      receiver(status, server),
    ]);
    const added = await bob.ok("webhook.add", { url: `${hook.url}?token=hush` }, { key: "add" });
    const send = () => ann.call("msg.send", { to: [bob.id], body: "Zebra" });
    const health = async () => (await bob.ok("webhook.list")).webhooks[0];
    return { ann, bob, hook, added, send, health };
  }

  it("signs a notice of what others wrote, with no content, and makes one of a burst", async () => {
    const { ann, bob, hook, added, send, health } = await scene(0);
    await bob.ok("msg.send", { to: [ann.id], body: "Mine" });
    const first = await send();
    await eventually(() => hook.held[0]);
    const [{ body, headers, path }] = hook.received;
    const { type, data } = new Webhook(added.secret).verify(body, headers);
    assert.deepEqual([type, path], ["inbox.updated", "/hook?token=hush"]);
    assert.deepEqual(data, {
      account_id: bob.id,
      position: first.position,
      threads: [first.data.thread_id],
      artifacts: [],
    });

    const other = await scene(200);
    await other.send();
    await eventually(() => other.hook.received[0], "a notice that is not held up by another's");
    await Promise.all(Array.from({ length: 10 }, send));
    hook.status = 204;
    hook.held[0].end();
    await eventually(async () => hook.received[1] && (await health()).pending === 0);
    await server.advanceClock(0);
    assert.equal(hook.received.length, 2);
  });

  it("looks for news without reading an inbox that another account has filled", async () => {
    await scene(200);
    await server.sql(`
      insert into inbox (account_id, subject_type, subject_id, arrived, position, arrived_at)
      select 'busy', 'thread', gen_random_uuid(), 1, n, now() from generate_series(1, 20000) as n`);
    await server.sql("analyze inbox");
    const { db } = server.engine.store;
    const plan = await unannounced({ query: (statement) => db.query(sql`explain ${statement}`) });
    await server.sql("delete from inbox where account_id = 'busy'");
    assert.match(JSON.stringify(plan), /Index Scan Backward using \w+ on inbox/);
  });

  it("belongs to an operator too, and works from the CLI", async () => {
    const [operator, hook] = [await newOperator(server), await receiver(200, server)];
    await operator.refused("WEBHOOK_NOT_FOUND", "notify.test");
    await operator.ok("webhook.add", { url: hook.url });
    assert.equal((await operator.ok("notify.test")).deliveries[0].result, "delivered");

    const person = user(server);
    const options = { env: { TOKENRIP_API_KEY: (await server.account()).apiKey } };
    const { id } = await person.ok(`webhook add ${hook.url}`, options);
    hook.status = 500;
    assert.match((await person.rip("notify test --pretty", options)).stdout, /failed +It answered HTTP 500/);
    assert.match((await person.rip("webhook list --pretty", options)).stdout, /failing +1 +never/);
    await person.ok(`webhook rm ${id}`, options);
  });

  it("refuses a URL that it may not or cannot call", async () => {
    const [bob, hook] = [await server.account(), await receiver(200)];
    const events = await server.eventsOf(async () => {
      await bob.refused("WEBHOOK_URL_BLOCKED", "webhook.add", { url: hook.url });
      for (const url of ["hook", hook.url.replace("http", "ftp"), hook.url.replace("//", "//a:b@")])
        await bob.refused("INVALID_FIELD", "webhook.add", { url });
    });
    assert.deepEqual([events, hook.received], [[], []]);
  });

  it("retries under one id with back-off, across a restart, and gives up in the end", async () => {
    const { hook, send, health } = await scene(503);
    await send();
    await eventually(async () => (await health()).state === "failing");
    await server.advanceClock(5000);
    await server.stop();
    await server.start();
    await server.advanceClock(0);
    const before = hook.received.length;
    await server.advanceClock(1000);
    assert.deepEqual([before, hook.received.length], [2, 2]);
    hook.status = 200;
    await server.advanceClock(30_000);
    assert.equal(new Set(hook.received.map(({ headers, body }) => headers["webhook-id"] + body)).size, 1);
    assert.deepEqual([hook.received.length, (await health()).state], [3, "active"]);

    hook.status = 302;
    await send();
    await eventually(async () => (await health()).failures === 1);
    for (let hours = 0; hours < 31; hours += 1) await server.advanceClock(3_600_000);
    const { failures, pending } = await health();
    assert.deepEqual([failures, pending, hook.received.length], [30, 0, 33]);
  });

  it("is disabled by 410, and erased on removal", async () => {
    const { bob, hook, added, send, health } = await scene(410);
    await send();
    await eventually(async () => (await health()).state === "disabled");
    await send();
    await server.advanceClock(3_600_000);
    assert.equal(hook.received.length, 1);

    for (const secret of [added.secret.slice(6), "hush"]) assert.deepEqual(await server.tracesOf(secret), []);
    const [{ sealed_secret }] = await server.sql(
      `select sealed_secret from webhooks where id = '${added.id}'`,
    );
    await bob.ok("webhook.rm", { webhook: added.id });
    for (const erased of [sealed_secret, hook.url]) assert.deepEqual(await server.tracesOf(erased), []);
    await bob.refused("ANSWER_ERASED", "webhook.add", { url: `${hook.url}?token=hush` }, { key: "add" });
  });
});
