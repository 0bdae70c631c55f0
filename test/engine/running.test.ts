import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";
import sql from "sql-template-tag";
import { Thread } from "../../domain/thread/state.ts";
import { operationNamed } from "../../src/catalog.ts";
import { openPostgres } from "../../src/db/database.ts";
import { READS_AT_ONCE, READS_WAITING } from "../../src/engine/read-turns.ts";
import { MAX_WRITES, MAX_WRITES_OF_A_CALLER } from "../../src/writer/queue.ts";
import { caller, newAccount } from "../support/api.ts";
import { linkTo } from "../support/link.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { RIP } from "../support/rip.ts";
import { eventually } from "../support/scratch.ts";
import { testServer, useServer } from "../support/server.ts";
import { newStore } from "../support/store.ts";

const times = (count, make) => Array.from({ length: count }, make);

describe("a busy server", { skip: withoutPostgres }, () => {
  const server = useServer({ store: "postgres" });
  const direct = (operation, { apiKey }, input = {}) =>
    server.engine.call(operation, { input, credentials: { actor: "cli", apiKey } });
  const startRun = (account) => direct(operationNamed("run.start"), account);

  /** Keeps the writer on one job until the answer is called. */
  function holdWriter() {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    void server.engine.writes.writer.submit({ decide: () => held });
    return release;
  }
  const underWay = (count) => eventually(() => server.engine.writes.writer.queue.underWay === count + 1);

  it("answers 429 to an account past its share of the queue, and serves another ahead of its backlog", async () => {
    const [noisy, quiet] = [await server.account(), await server.account()];
    const { position } = server;
    const release = holdWriter();
    const flood = times(MAX_WRITES_OF_A_CALLER, () => startRun(noisy));
    await underWay(MAX_WRITES_OF_A_CALLER);
    const { status, headers, retryable } = await noisy.refused("TOO_MANY_REQUESTS", "run.start");
    assert.deepEqual([status, headers.get("retry-after"), retryable], [429, "1", true]);

    const other = quiet.call("run.start");
    await underWay(MAX_WRITES_OF_A_CALLER + 1);
    release();
    assert.ok((await other).position - position <= 256 + 2);
    const positions = (await Promise.all(flood)).map((answer) => answer.position);
    assert.deepEqual(
      positions,
      positions.toSorted((one, next) => one - next),
    );
    assert.equal(server.position, position + MAX_WRITES_OF_A_CALLER + 1);
  });

  it("answers 503 to all when the queue is full, and goes on reading", async () => {
    const account = await server.account();
    const release = holdWriter();
    const jobs = times(MAX_WRITES, () => server.engine.writes.writer.submit({ decide: async () => {} }));
    const { status, headers } = await account.refused("OVERLOADED", "run.start");
    assert.deepEqual([status, headers.get("retry-after")], [503, "1"]);
    await account.ok("auth.whoami");
    release();
    await Promise.all(jobs);
    await account.ok("run.start");
  });

  it("runs few of one account's reads at once, and does not count those that wait for news", async () => {
    const [noisy, quiet] = [await server.account(), await server.account()];
    const waits = times(READS_AT_ONCE, () => noisy.ok("inbox", { wait: 60 }));
    await eventually(() => server.engine.waiters.count >= READS_AT_ONCE);
    let [running, release] = [0];
    const held = new Promise((resolve) => (release = resolve));
    const whoami = operationNamed("auth.whoami");
    const slow = { ...whoami, handle: (...given) => ++running && held.then(() => whoami.handle(...given)) };
    const reads = times(READS_AT_ONCE + READS_WAITING, () => direct(slow, noisy));
    await quiet.ok("auth.whoami");
    await noisy.refused("TOO_MANY_REQUESTS", "auth.whoami");
    assert.equal(running, READS_AT_ONCE);
    release();
    assert.ok((await Promise.all(reads)).every(({ ok }) => ok));
    await quiet.ok("msg.send", { to: [noisy.id], body: "Wake up" });
    await Promise.all(waits);
  });

  it("fetches by one query the entities that are missed at once, and a bad id among them spoils nothing", async (t) => {
    const account = await server.account();
    const ids = await Promise.all(times(3, async () => (await account.ok("thread.create")).id));
    const { db, present } = server.engine.store;
    present.entities.clear();
    const { mock } = t.mock.method(db, "query");
    const found = await Promise.all([...ids, "bad", ...ids].map((id) => present.world.get(Thread, id)));
    assert.deepEqual(
      found.map((thread) => thread?.id),
      [...ids, undefined, ...ids],
    );
    assert.equal(mock.calls.filter((call) => call.arguments[0].text.includes("from threads")).length, 1);
  });

  it("fails its health from a write that finds the disk full until there is room", async () => {
    const account = await server.account();
    const raising = "language plpgsql as 'begin raise disk_full; end'";
    await server.sql(`
      create function public.no_row() returns trigger ${raising};
      create function public.no_table() returns event_trigger ${raising};
      create trigger no_row before insert on commits execute function public.no_row();
      create event trigger no_table on ddl_command_start when tag in ('CREATE TABLE AS')
        execute function public.no_table()`);
    assert.equal((await account.call("run.start")).status, 503);
    await server.anonymous.refused("UNAVAILABLE", "health");
    await server.anonymous.refused("UNAVAILABLE", "health");
    await server.sql("drop function public.no_row, public.no_table cascade");
    await server.anonymous.ok("health");
    await account.ok("run.start");
  });

  it("counts calls for Prometheus, and names no account", async () => {
    const account = await server.account("metered");
    await account.refused("NOT_FOUND", "artifact.get", { artifact: "absent" });
    const metrics = `${(await server.anonymous.http("GET", "/metrics")).bytes}`;
    assert.match(metrics, /^riplog_calls_total\{command="artifact.get",actor="cli",error="NOT_FOUND"\} 1$/m);
    assert.match(metrics, new RegExp(`^riplog_log_position ${server.position}$`, "m"));
    assert.match(metrics, /^process_resident_memory_bytes \d+$/m);
    assert.doesNotMatch(metrics, /rip1|metered|absent/);
  });
});

describe("two nodes with limits", { skip: withoutPostgres }, () => {
  const env = {
    RIPLOG_RATE_LIMIT: "60",
    RIPLOG_STORAGE_QUOTA_BYTES: "1000000",
    RIPLOG_METRICS_TOKEN: "scrape",
  };
  const server = useServer({ store: "postgres", env });
  const draft = (bytes) => ({ type: "text", title: "Draft", content: "x".repeat(bytes) });

  it("hold an account to its rate, and say when it may go on", async () => {
    const [eager, other] = [await server.account(), await server.account()];
    const answers = await Promise.all(times(80, () => eager.call("auth.whoami")));
    const refused = answers.filter(({ ok }) => !ok);
    assert.ok(refused.length > 0 && refused.length <= 20);
    assert.deepEqual([refused[0].status, refused[0].headers.get("retry-after")], [429, "1"]);
    await other.ok("run.start");
    await server.advanceClock(1000);
    await eager.ok("run.start");
  });

  it("hold an account to its storage on either, until it erases something", async (t) => {
    const second = await testServer({ env: server.env }).start();
    t.after(second.stop);
    const [owner, other] = [await server.account(), await server.account()];
    const there = (name, input) =>
      second.engine.call(operationNamed(name), {
        input,
        bytes: 300_000,
        credentials: { actor: "cli", apiKey: owner.apiKey },
      });
    const file = await owner.ok("artifact.publish", draft(600_000));
    const note = await owner.ok("artifact.publish", draft(200_000));
    assert.equal((await there("artifact.publish", draft(300_000))).error, "STORAGE_FULL");
    const upload = await owner.http("PUT", "/v0/uploads/big?offset=0", { body: Buffer.alloc(300_000) });
    assert.equal(upload.error, "STORAGE_FULL");
    await other.ok("artifact.publish", draft(300_000));
    assert.equal((await there("artifact.archive", { artifact: note.id })).ok, true);

    await owner.ok("artifact.delete", { artifact: note.id });
    assert.equal((await there("artifact.publish", draft(300_000))).ok, true);
    await owner.refused("STORAGE_FULL", "artifact.publish", draft(200_000));
    await owner.ok("artifact.delete", { artifact: file.id });
    await owner.ok("artifact.publish", draft(200_000));
  });

  it("free an account's room at once, however little of it was used", async () => {
    const owner = await server.account();
    const { id } = await owner.ok("artifact.publish", draft(250_000));
    await owner.ok("artifact.delete", { artifact: id });
    await owner.ok("artifact.publish", draft(900_000));
  });

  it("count what guests write for the account that issued their link", async () => {
    const [owner, other] = [await server.account(), await server.account()];
    const { id: artifact } = await owner.ok("artifact.publish", draft(1));
    const { thread_id: thread } = await owner.ok("msg.send", { to: [other.id], body: "Hello" });
    const editor = caller(() => server.url, undefined, linkTo(`artifact:${artifact}`, owner));
    const visitor = caller(() => server.url, undefined, linkTo(`thread:${thread}`, other));
    for (const bytes of [700_000, 200_000])
      await editor.ok("artifact.update", { artifact, content: "x".repeat(bytes) });
    await editor.refused("STORAGE_FULL", "artifact.update", { artifact, content: "y".repeat(200_000) });
    const message = { thread, body: "x".repeat(60_000) };
    await other.ok("artifact.publish", draft(900_000));
    await visitor.ok("msg.send", message);
    await visitor.refused("STORAGE_FULL", "msg.send", message);
    await other.refused("STORAGE_FULL", "msg.send", message);
    await owner.ok("msg.send", message);
    const { attempts } = await other.ok("audit");
    const byGuests = attempts.filter(({ actor }) => actor === "guest").map(({ subjects }) => subjects);
    assert.deepEqual(byGuests, [[`host:${other.id}`]]);
  });

  it("count a surface's page", async () => {
    const owner = await server.account();
    const { id } = await owner.ok("artifact.publish", draft(1));
    const bindings = { notes: { kind: "artifact", artifactId: id, permissions: ["read"] } };
    const page = { title: "Page", htmlContent: `<p>${"x".repeat(600_000)}`, bindings };
    await owner.ok("surface.publish", page);
    await owner.refused("STORAGE_FULL", "surface.publish", page);
  });

  it("bound uploads that are never finished, or that state no length", async () => {
    const [owner, other] = [await server.account(), await server.account()];
    const put = async (account, name, offset, bytes) =>
      (await account.http("PUT", `/v0/uploads/${name}?offset=${offset}`, { body: Buffer.alloc(bytes) }))
        .error;
    for (const name of ["one", "two"]) assert.equal(await put(owner, name, 0, 600_000), undefined);
    assert.equal(await put(owner, "three", 0, 1), "STORAGE_FULL");
    assert.equal(await put(owner, "two", 600_000, 100_000), undefined);
    assert.equal(await put(other, "three", 0, 1), undefined);

    const endless = await fetch(`${server.url}/v0/uploads/endless?offset=0`, {
      method: "PUT",
      headers: { authorization: `Bearer ${other.apiKey}` },
      body: Readable.from(times(11, () => Buffer.alloc(100_000))),
      duplex: "half",
    });
    assert.equal((await endless.json()).error, "STORAGE_FULL");
  });

  it("count a body that states no length", async () => {
    const { apiKey } = await server.account();
    const answer = await fetch(`${server.url}/v0/artifacts`, {
      method: "POST",
      headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
      body: Readable.from([Buffer.from(JSON.stringify(draft(1_100_000)))]),
      duplex: "half",
    });
    assert.equal((await answer.json()).error, "STORAGE_FULL");
  });

  it("give their metrics only for the token", async () => {
    const scrape = (token) =>
      server.anonymous.http("GET", "/metrics", { headers: { authorization: `Bearer ${token}` } });
    assert.deepEqual([(await scrape("scrape")).status, (await scrape("guess")).status], [200, 403]);
    assert.equal((await server.anonymous.http("GET", "/livez")).status, 200);
  });
});

describe("a server's process", { skip: withoutPostgres }, () => {
  async function loggingTo(stderr, t) {
    const env = { ...(await newStore("postgres")), RIPLOG_LOG_LEVEL: "info" };
    const child = spawn(process.execPath, [RIP, "serve", "--port", "0"], {
      env,
      stdio: ["ignore", "pipe", stderr],
    });
    t.after(() => child.kill("SIGKILL"));
    const exited = once(child, "exit");
    const [, url] = `${await once(child.stdout, "data")}`.match(/serving (\S+)/);
    return { env, child, exited, account: await newAccount(() => url) };
  }

  it("serves, and stops, while its log is on a full disk", {
    skip: !existsSync("/dev/full") && "there is no /dev/full",
    timeout: 120_000,
  }, async (t) => {
    const { child, exited, account } = await loggingTo(openSync("/dev/full", "w"), t);
    await Promise.all(times(20, () => account.ok("run.start")));
    child.kill();
    assert.equal((await exited)[0], 0);
  });

  it("logs each call with its run and no secret, and answers the writes in flight before it stops", async (t) => {
    const { env, child, exited, account } = await loggingTo("pipe", t);
    const log = text(child.stderr);
    const db = openPostgres(env.RIPLOG_DATABASE_URL);
    await db.query(sql`alter table versions add constraint faulty check (false)`).finally(() => db.close());
    await account.refused("INTERNAL_ERROR", "artifact.publish", {
      type: "text",
      title: "T",
      content: "hunter1",
    });
    const { run_id } = await account.call("cred.set", { kind: "mail", fields: { key: "hunter2" } });
    await account.refused("SESSION_NOT_FOUND", "agent.end", { token: "ses_hunter3" });

    const waiting = account.call("inbox", { wait: 600 });
    const writes = times(50, () => account.call("run.start").catch(() => undefined));
    await Promise.race(writes);
    child.kill();
    const answered = (await Promise.all(writes)).filter(Boolean);
    assert.deepEqual([(await waiting).error, (await exited)[0]], ["UNAVAILABLE", 0]);

    const lines = (await log)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const line = lines.find(({ command }) => command === "cred.set");
    assert.deepEqual([line.run_id, line.account_id, line.actor], [run_id, account.id, "cli"]);
    assert.match(lines.find(({ err }) => err).err.message, /faulty/);
    assert.ok(answered.every(({ ok }) => ok));
    assert.equal(lines.filter(({ command }) => command === "run.start").length, answered.length);
    assert.doesNotMatch(await log, new RegExp(`hunter|${account.apiKey}|setup\\?`));
  });
});
