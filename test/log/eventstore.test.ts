import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, before, describe, it } from "node:test";
import { streamName } from "../../src/log/eventstore/log.ts";
import { caller } from "../support/api.ts";
import { startEventStore } from "../support/eventstore.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { serveProcess, user } from "../support/rip.ts";
import { testServer } from "../support/server.ts";
import { newStore } from "../support/store.ts";

describe("a server whose log is in an event store", { skip: withoutPostgres }, () => {
  let standIn;
  let server;
  let scout;
  before(async () => {
    standIn = await startEventStore();
    server = await testServer({ store: "postgres", env: { RIPLOG_EVENTSTORE_URL: standIn.url } }).start();
    scout = await server.account("scout");
    await server.account("editor");
  });
  after(() => server.verify().finally(server.stop).finally(standIn.stop));

  const name = () => streamName(server.engine.store.identity.logId);
  const stream = () => standIn.streams.get(name());
  const newThread = async () => (await scout.ok("msg.send", { to: ["editor"], body: "first" })).thread_id;
  const bodiesOf = async (thread) => (await scout.ok("msg.list", { thread })).map(({ body }) => body);
  const health = () => server.anonymous.call("health");
  const orphans = () =>
    server.sql("select position from vault left join commits using (position, hash) where commit is null");
  const startingFails = (env, expected) =>
    assert.rejects(
      testServer({ env })
        .start()
        .then((started) => started.stop()),
      expected,
    );

  /** Runs `check` while the stream is `changed`. */
  async function withStream(changed, check) {
    const intact = stream();
    if (changed) standIn.streams.set(name(), changed);
    else standIn.streams.delete(name());
    await check().finally(() => standIn.streams.set(name(), intact));
  }

  it("writes and reads, with named events in one stream and no content there", async () => {
    const from = stream().length;
    const note = { type: "markdown", title: "Hidden title", content: "Hidden words", alias: "notes" };
    const published = await scout.call("artifact.publish", note);
    assert.equal(await scout.ok("artifact.cat", { artifact: "notes" }), "Hidden words");
    const { events } = (await server.commits()).at(-1);
    assert.deepEqual(
      stream()
        .slice(from)
        .map(({ type, metadata }) => [type, JSON.parse(metadata).$correlationId]),
      events.map(({ type }) => [type, published.run_id]),
    );
    await scout.refused("NOT_FOUND", "artifact.update", { artifact: "nothing", content: "Hidden too" });
    assert.equal(stream().at(-1).type, "command.refused");
    assert.deepEqual([...standIn.streams.keys()], [name()]);
    assert.doesNotMatch(JSON.stringify(stream()), /Hidden/);
  });

  it("erases content, though the stream keeps its events, and a rebuild brings none back", async () => {
    const secret = `secret${randomUUID().replaceAll("-", "")}`;
    const note = { type: "text", title: secret, content: `${secret} ${"padding ".repeat(40_000)}` };
    const { id: artifact } = await scout.ok("artifact.publish", note, { key: "erased" });
    const { id } = await scout.ok("msg.send", { to: ["editor"], body: secret });
    assert.notDeepEqual(await server.tracesOf(secret), []);
    const before = [...stream()];

    await scout.ok("artifact.delete", { artifact });
    await scout.ok("message.redact", { id, reason: "A password" });
    await server.admin.ok("projections.rebuild");
    await server.verify();
    assert.deepEqual(await server.tracesOf(secret), []);
    assert.ok(!JSON.stringify([stream(), await server.commits()]).includes(secret));
    assert.deepEqual(stream().slice(0, before.length), before);
    await scout.refused("ANSWER_ERASED", "artifact.publish", note, { key: "erased" });
  });

  it("applies a write once when its reply is lost", async () => {
    const thread = await newThread();
    standIn.faults.append.push("lose reply", "lose reply");
    await scout.ok("msg.send", { thread, body: "once" });
    assert.deepEqual(await bodiesOf(thread), ["first", "once"]);
  });

  it("refuses writes for now and fails its health while the event store is down, and still reads", async () => {
    const thread = await newThread();
    const key = randomUUID();
    standIn.faults.append.push("die");
    const unknown = await scout.refused("OUTCOME_UNKNOWN", "msg.send", { thread, body: "landed" }, { key });
    const staged = await orphans();
    const refused = await scout.refused("UNAVAILABLE", "msg.send", { thread, body: "never" });
    for (const { status, retryable } of [unknown, refused, await health()])
      assert.deepEqual([status, retryable], [503, true]);
    assert.deepEqual(await orphans(), staged);
    assert.deepEqual(await bodiesOf(thread), ["first"]);

    await standIn.start();
    assert.equal((await scout.ok("msg.send", { thread, body: "landed" }, { key })).sequence, 2);
    await scout.ok("msg.send", { thread, body: "later" });
    assert.deepEqual(await bodiesOf(thread), ["first", "landed", "later"]);
    assert.deepEqual(await orphans(), []);
    assert.equal((await health()).status, 200);
  });

  it("catches up with a writer that was killed between its append and its commit", async () => {
    const thread = await newThread();
    const key = randomUUID();
    const doomed = await serveProcess(server.env);
    standIn.faults.append.push(() => doomed.stop("SIGKILL").then(() => undefined));
    const length = stream().length;
    const message = { thread, body: "from the dead" };
    await assert.rejects(caller(() => doomed.url, scout.apiKey).call("msg.send", message, { key }));
    await doomed.stop();
    assert.deepEqual(await bodiesOf(thread), ["first"]);
    const [appended, ...others] = stream().slice(length);
    const { position, $correlationId } = JSON.parse(appended.metadata);

    const retried = await scout.call("msg.send", message, { key });
    assert.deepEqual([retried.position, retried.run_id], [position, $correlationId]);
    assert.ok(appended.data.includes(retried.data.id));
    assert.equal(stream().length, length + 1 + others.length);
    assert.deepEqual(await bodiesOf(thread), ["first", "from the dead"]);
  });

  it("projects at its start what the stream holds beyond the head", async () => {
    const thread = await newThread();
    standIn.faults.append.push("die");
    await scout.refused("OUTCOME_UNKNOWN", "msg.send", { thread, body: "landed" });
    await server.stop();
    await standIn.start();
    await server.start();
    assert.deepEqual(await bodiesOf(thread), ["first", "landed"]);
  });

  it("does not project a commit whose content the database has lost", async () => {
    const thread = await newThread();
    standIn.faults.append.push("die");
    await scout.refused("OUTCOME_UNKNOWN", "msg.send", { thread, body: "landed" });
    await standIn.start();
    await server.sql(`
      create table public.aside as select * from vault where position > ${server.position};
      delete from vault where position > ${server.position}`);
    await startingFails(server.env, { code: "LOG_BROKEN", fields: { broken_position: server.position + 1 } });
    assert.deepEqual(await bodiesOf(thread), ["first"]);
    await server.sql("insert into vault select * from public.aside");
    await server.anonymous.ok("health");
    assert.deepEqual(await bodiesOf(thread), ["first", "landed"]);
  });

  it("orders the writes of two nodes that race, among health checks", async (t) => {
    const thread = await newThread();
    const other = await testServer({ env: server.env }).start();
    t.after(other.stop);
    const sequences = [];
    const sendFrom = async (node, lane) => {
      for (let n = 0; n < 6; n += 1) {
        const sender = caller(() => node.url, scout.apiKey);
        sequences.push((await sender.ok("msg.send", { thread, body: `${lane}.${n}` })).sequence);
        if (lane < 2) await node.anonymous.ok("health");
      }
    };
    await Promise.all([server, other, server, other, server, other].map(sendFrom));
    assert.deepEqual(
      sequences.sort((a, b) => a - b),
      Array.from({ length: 36 }, (_, n) => n + 2),
    );
    assert.equal(new Set(await bodiesOf(thread)).size, 37);
    assert.deepEqual(await orphans(), []);
    await other.verify();
  });

  it("refuses only the command that is too large for one append", async () => {
    const heading = { occurred_at: new Date().toISOString(), actor: "cli", account_id: scout.id };
    const submit = (bytes) =>
      server.engine.writes.writer.submit({
        decide: async (batch) =>
          batch.refuse(
            { ...heading, run_id: randomUUID(), command: "x".repeat(bytes) },
            { subjects: {}, error: "FORBIDDEN" },
          ),
      });
    const from = server.position;
    const results = await Promise.allSettled([10, 1024 * 1024, 10].map(submit));
    assert.deepEqual(
      results.map(({ reason }) => reason?.code),
      [undefined, "PAYLOAD_TOO_LARGE", undefined],
    );
    assert.equal(server.position, from + 2);
  });

  it("names the limit of an event store that takes less", async (t) => {
    standIn.maxAppendBytes = 100;
    t.after(() => Object.assign(standIn, { maxAppendBytes: 1024 * 1024 }));
    const { message } = await scout.refused("PAYLOAD_TOO_LARGE", "msg.send", { to: ["editor"], body: "hi" });
    assert.match(message, /limit of 100 bytes/);
  });

  it("neither writes to a stream that is shorter or gone, nor starts on it", async () => {
    for (const shorter of [stream().slice(0, -1), undefined]) {
      await withStream(shorter?.slice(), async () => {
        await scout.refused("STORE_MISMATCH", "msg.send", { to: ["editor"], body: "no" });
        assert.equal((await health()).status, 503);
        await startingFails(server.env, { code: "STORE_MISMATCH" });
        assert.deepEqual(stream(), shorter);
      });
    }
  });

  it("names the position at which the stream differs from its copy", async () => {
    const { position } = await scout.call("msg.send", { to: ["editor"], body: "changed" });
    const index = stream().length - 1;
    await newThread();
    const changed = stream().with(index, { ...stream()[index], data: "{}" });
    for (const differing of [changed, stream().toSpliced(index, 1), stream().slice(0, index)]) {
      await withStream(differing, async () => {
        assert.equal((await server.admin.refused("LOG_BROKEN", "log.verify")).broken_position, position);
      });
    }
  });

  it("projects nothing that another program has put in the stream", async () => {
    const foreign = { id: randomUUID(), type: "run.ended", data: "not JSON", metadata: "" };
    const position = server.position;
    await withStream([...stream(), foreign], async () => {
      await scout.refused("LOG_BROKEN", "msg.send", { to: ["editor"], body: "no" });
      assert.equal(server.position, position);
    });
  });

  it("makes a lost copy of the commits and the read models anew from the stream", async () => {
    const key = randomUUID();
    const message = { to: ["editor"], body: "kept" };
    const sent = await scout.ok("msg.send", message, { key });
    const commits = await server.commits();
    await server.sql("truncate commits; drop schema riplog_views cascade");
    await server.stop();
    await server.start();
    assert.deepEqual(await server.commits(), commits);
    assert.deepEqual(await bodiesOf(sent.thread_id), ["kept"]);
    assert.deepEqual(await scout.ok("msg.send", message, { key }), sent);

    await server.sql("delete from commits where position in (3, 5)");
    await withStream(stream().slice(0, -1), () => server.admin.refused("LOG_BROKEN", "projections.rebuild"));
    assert.deepEqual(await server.sql("select from commits where position in (3, 5)"), []);
    await server.admin.ok("projections.rebuild");
    assert.deepEqual(await server.commits(), commits);
  });

  it("answers offline reads without calling the event store", async (t) => {
    const { ok } = user(server);
    await ok("account create --alias reader");
    await server.stop();
    t.after(server.start);
    const calls = { ...standIn.calls };
    assert.equal((await ok("audit")).attempts[0].command, "account.create");
    assert.deepEqual(standIn.calls, calls);
    await ok("log verify");
    assert.ok(standIn.calls.read > calls.read);
  });

  it("does not let a store change its kind of log", async () => {
    const mismatch = { code: "STORE_MISMATCH", message: /To change that, restore a backup/ };
    await startingFails({ ...server.env, RIPLOG_EVENTSTORE_URL: "" }, mismatch);
    const inSql = await testServer({ store: "postgres" }).start();
    await inSql.stop();
    await startingFails({ ...inSql.env, RIPLOG_EVENTSTORE_URL: standIn.url }, mismatch);
  });

  it("refuses a URL that it cannot use, without repeating it", async () => {
    const env = await newStore("postgres");
    for (const url of [standIn.url.replace("esdb://", "http://me:hunter2@"), standIn.url.split("?")[0]]) {
      await startingFails({ ...env, RIPLOG_EVENTSTORE_URL: url }, ({ code, message }) => {
        assert.doesNotMatch(message, /hunter2/);
        return code === "INVALID_SETTING" && message.startsWith("RIPLOG_EVENTSTORE_URL");
      });
    }
  });
});
