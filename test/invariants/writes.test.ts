import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, it } from "node:test";
import { refuse } from "../../domain/errors.ts";
import { newKeypair } from "../support/api.ts";
import { eventually } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { describeEachStore } from "../support/store.ts";

describeEachStore("the write path", (store) => {
  const server = useServer({ store });
  const large = { type: "text", title: "Large", content: "x".repeat(300_000) };
  const blobsDir = () => join(server.env.RIPLOG_DATA_DIR, "blobs");
  const blobFiles = () =>
    readdirSync(blobsDir(), { recursive: true })
      .filter((name) => /^[\da-f]{2}\//.test(name))
      .map((name) => join(blobsDir(), name));
  let sender;
  let reader;
  let thread;
  before(async () => {
    [sender, reader] = [await server.account(), await server.account()];
    thread = (await sender.ok("msg.send", { to: [reader.id], body: "first" })).thread_id;
  });

  /** Has a table refuse rows that fail `condition`, for as long as `work` takes. */
  async function whileRefusing(table, condition, work) {
    await server.sql(`alter table ${table} add constraint sabotage check (${condition}) not valid`);
    await work().finally(() => server.sql(`alter table ${table} drop constraint sabotage`));
  }

  it("invariant 3: an event that cannot be projected never enters the log, and fails only its own command", () =>
    whileRefusing("messages", "body <> 'poison'", async () => {
      const from = server.position;
      const bodies = Array.from({ length: 21 }, (_, n) => (n === 10 ? "poison" : `sound ${n}`));
      const answers = await Promise.all(bodies.map((body) => sender.call("msg.send", { thread, body })));
      assert.deepEqual(
        answers.map(({ ok }) => ok),
        bodies.map((body) => body !== "poison"),
      );
      assert.equal(server.position, from + 20);
      assert.deepEqual(await server.tracesOf("poison"), []);
      const sequences = (await reader.ok("msg.list", { thread })).map(({ sequence }) => sequence);
      assert.deepEqual(
        sequences,
        Array.from({ length: 21 }, (_, n) => n + 1),
      );
    }));

  it("decides a batch on top of the one being stored, and again should that one fail", async (context) => {
    const { store: opened, writes } = server.engine;
    const { append } = opened.log;
    for (const fails of [false, true]) {
      const { thread_id: own } = await sender.ok("msg.send", { to: [sender.id], body: "first" });
      let release;
      const held = new Promise((resolve) => {
        release = resolve;
      });
      const appending = context.mock.method(opened.log, "append");
      appending.mock.mockImplementationOnce(async (...batch) => {
        await held;
        if (fails) throw refuse("UNAVAILABLE", "The database is away.");
        return append(...batch);
      });
      const first = sender.call("msg.send", { thread: own, body: "held" }, { key: own });
      await eventually(() => appending.mock.callCount() === 1, "the first batch");

      let ahead;
      const look = async ({ from }) => {
        ahead ??= from.position;
      };
      const next = sender.ok("msg.send", { thread: own, body: "held" }, { key: own });
      await eventually(() => {
        void writes.writer.submit({ decide: look });
        return ahead;
      }, "the next batch");
      assert.equal(ahead, server.position + 1);
      release();
      assert.deepEqual([(await first).ok, (await next).sequence], [!fails, 2]);
      assert.equal((await sender.ok("msg.list", { thread: own })).length, 2);
      appending.mock.restore();
    }
  });

  it("invariant 4: a vault entry is durable before the event that names it", () =>
    whileRefusing("vault", "false", async () => {
      const from = server.position;
      assert.equal((await sender.call("msg.send", { thread, body: "unstorable" })).ok, false);
      assert.deepEqual(await server.sql("select max(position) as last from commits"), [{ last: from }]);
    }));

  it("invariant 4: a blob is durable before the event that names it", async (context) => {
    const { log } = server.engine.store;
    const append = log.append;
    let atAppend;
    context.mock.method(log, "append", (...batch) => {
      atAppend = blobFiles().map((file) => readFileSync(file, "utf8"));
      return append(...batch);
    });
    await sender.ok("artifact.publish", large);
    assert.deepEqual(atAppend, [large.content]);

    renameSync(blobsDir(), `${blobsDir()}.away`);
    writeFileSync(blobsDir(), "not a directory");
    const events = await server.eventsOf(async () =>
      assert.equal((await sender.call("artifact.publish", large)).ok, false),
    );
    rmSync(blobsDir());
    renameSync(`${blobsDir()}.away`, blobsDir());
    assert.deepEqual(events, []);
  });

  it("invariant 5: one idempotency key applies its command at most once, even across a restart", async () => {
    const from = server.position;
    const send = async () =>
      `${(await sender.call("msg.send", { thread, body: "once" }, { key: "k" })).bytes}`;
    const answers = await Promise.all(Array.from({ length: 10 }, send));
    await server.stop();
    await server.start();
    assert.equal(new Set([...answers, await send()]).size, 1);
    assert.equal(server.position, from + 1);

    const conflict = await sender.refused(
      "IDEMPOTENCY_CONFLICT",
      "msg.send",
      { thread, body: "other" },
      { key: "k" },
    );
    assert.equal(conflict.status, 409);
    await reader.ok("msg.send", { thread, body: "keys are per account" }, { key: "k" });
  });

  it("invariant 5: a refusal does not spend the key", async () => {
    const update = { artifact: "later", content: "two" };
    await sender.refused("NOT_FOUND", "artifact.update", update, { key: "patient" });
    await sender.ok("artifact.publish", { type: "text", title: "Later", content: "one", alias: "later" });
    assert.equal((await sender.ok("artifact.update", update, { key: "patient" })).version, 2);
  });

  it("gives a repeated registration its API key again, and stores that key nowhere in the clear", async () => {
    const input = { public_key: newKeypair().publicKey };
    await server.anonymous.refused("INVALID_FIELD", "account.create", input, { key: "guessable" });
    const key = crypto.randomUUID();
    const { api_key } = await server.anonymous.ok("account.create", input, { key });
    assert.equal((await server.anonymous.ok("account.create", input, { key })).api_key, api_key);
    await server.anonymous.refused("ACCOUNT_EXISTS", "account.create", input);
    assert.deepEqual([await server.tracesOf(api_key), await server.tracesOf(key)], [[], []]);
  });

  it("invariant 7: a read appends nothing and marks nothing as read", async () => {
    const from = server.position;
    const inbox = await reader.ok("inbox");
    assert.equal(inbox.threads.length, 1);
    await reader.ok("msg.list", { thread });
    await reader.ok("thread.get", { thread });
    await reader.ok("audit");
    await reader.ok("explain", { subject: `thread:${thread}` });
    await reader.refused("NOT_FOUND", "artifact.get", { artifact: "absent" });
    assert.deepEqual(await reader.ok("inbox"), inbox);
    assert.equal(server.position, from);
  });

  it("names the first broken position, whatever was tampered with", async () => {
    const [{ position: message }] = await server.sql(
      "select min(position) as position from attempts where command = 'msg.send'",
    );
    const tamperings = [
      ["commits", `update commits set commit = replace(commit::text, '"cli"', '"mcp"')::json`],
      ["commits", "delete from commits"],
      ["vault", "update vault set entries = replace(entries::text, 'first', 'forged')::json"],
      ["vault", "delete from vault"],
    ];
    for (const [table, change] of tamperings) {
      await server.sql(`create table saved as select * from ${table} where position = ${message}`);
      await server.sql(`${change} where position = ${message}`);
      const { broken_position } = await server.admin.refused("LOG_BROKEN", "log.verify");
      await server.sql(
        `delete from ${table} where position = ${message}; insert into ${table} table saved; drop table saved`,
      );
      assert.equal(broken_position, message, change);
    }

    const [blob] = blobFiles();
    writeFileSync(blob, "forged");
    const { message: why } = await server.admin.refused("LOG_BROKEN", "log.verify");
    writeFileSync(blob, large.content);
    assert.match(why, /blob .* is missing or changed/);
  });
});
