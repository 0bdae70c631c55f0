import assert from "node:assert/strict";
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";
import { stagedPrefix } from "../../domain/file/upload.ts";
import { bucketAt } from "../../src/blobs/s3/address.ts";
import { download, fill, long, upload } from "../backup/scene.ts";
import { mountWithSlot, startUpstream } from "../connection/upstream.ts";
import { caller } from "../support/api.ts";
import { natsServer, withoutNats } from "../support/nats.ts";
import { newOperator, PASSWORD } from "../support/operators.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { receiver } from "../support/receiver.ts";
import { user } from "../support/rip.ts";
import { startS3, withoutS3 } from "../support/s3.ts";
import { eventually, scratch } from "../support/scratch.ts";
import { testServer } from "../support/server.ts";
import { newStore } from "../support/store.ts";
import { waitersOn } from "../support/watch.ts";

const MIB = 1024 * 1024;
const HOUR = 3_600_000;
const upstream = await startUpstream();

describe("two nodes that share only Postgres, NATS and S3", {
  skip: withoutPostgres || withoutNats || withoutS3,
}, () => {
  let s3;
  let nats;
  let nodes;
  let scene;
  let on;
  const asOnEach = ({ apiKey }) => nodes.map((node) => caller(() => node.url, apiKey));
  const objects = () => s3.objects(nodes[0].env.RIPLOG_S3_URL);
  const keys = async () => [...(await objects()).keys()];
  const advanceClocks = (ms) => Promise.all(nodes.map((node) => node.advanceClock(ms)));
  before(async () => {
    nats = await natsServer();
    nats.start();
    const [started, store] = await Promise.all([startS3(), newStore("postgres")]);
    s3 = started;
    const env = {
      ...store,
      RIPLOG_S3_URL: s3.newUrl(),
      RIPLOG_NATS_URL: nats.url,
      RIPLOG_MASTER_KEY: "ab".repeat(32),
      RIPLOG_EGRESS_ALLOW: upstream.host,
    };
    nodes = await Promise.all(
      [0, 1].map(() => testServer({ env: { ...env, RIPLOG_DATA_DIR: scratch() } }).start()),
    );
    scene = await fill(nodes[0], upstream);
    on = asOnEach(scene.owner);
  });
  after(() => nodes[0].verify().finally(() => Promise.all([...nodes, nats].map((each) => each.stop()))));

  it("serve each other's writes, blobs and secrets at once, and keep nothing on their disks", async () => {
    await scene.assertServedBy(nodes[1]);
    for (const { env } of nodes) assert.deepEqual(readdirSync(env.RIPLOG_DATA_DIR), []);
    assert.deepEqual(
      (await keys()).map((key) => key.split("/")[0]),
      ["blobs"],
    );
  });

  it("take one upload in turns, and serve any range of it", async () => {
    const bytes = randomBytes(9 * MIB + 5);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const file = { upload: randomUUID(), sizeBytes: bytes.length, sha256 };
    const put = (node, start, end?) =>
      node.http("PUT", `/v0/uploads/${file.upload}?offset=${start}`, { body: bytes.subarray(start, end) });
    const publish = { type: "file", title: "Large", file };
    await put(on[0], 0, 5 * MIB + 1);
    await put(on[1], 10, 20);
    const { staging } = nodes[1].engine.store.blobs;
    const sizesOf = async (accountId) => [...(await staging.sizes(stagedPrefix({ accountId }))).values()];
    assert.deepEqual([await sizesOf(scene.owner.id), await sizesOf("rip1other")], [[5 * MIB + 1], []]);
    assert.equal((await put(on[1], 6 * MIB, 6 * MIB + 1)).offset, 5 * MIB + 1);
    assert.equal((await on[1].refused("UPLOAD_INCOMPLETE", "artifact.publish", publish)).offset, 5 * MIB + 1);
    assert.equal((await put(on[1], 5 * MIB - 7)).data.offset, bytes.length);
    const { id } = await on[0].ok("artifact.publish", publish);
    assert.ok((await download(on[1], id)).equals(bytes));
    assert.deepEqual(
      await download(on[1], id, { range: "bytes=8388600-8388620" }),
      bytes.subarray(8388600, 8388621),
    );
    assert.deepEqual(await download(on[0], id, { range: "bytes=-3" }), bytes.subarray(-3));
    await on[1].ok("artifact.delete", { artifact: id });
    assert.equal((await keys()).length, 1);
  });

  it("treat an empty blob, a range past the end and a missing blob as a directory does", async () => {
    assert.equal((await download(on[1], await upload(on[0], ""))).length, 0);
    const { blobs } = nodes[0].engine.store;
    const { id } = await blobs.put(Readable.from([Buffer.from("abc")]));
    assert.equal(`${await buffer(await blobs.open(id, { start: 1, end: 99 }))}`, "bc");
    assert.equal(`${await buffer(await blobs.open(id, { start: 3, end: 99 }))}`, "");
    await blobs.remove(id);
    await assert.rejects(blobs.open(id), { code: "ENOENT" });
  });

  it("erase from the bucket, but for what a fork still holds", async () => {
    const holds = async () => [...(await objects()).values()].some((bytes) => bytes.includes("bucketword"));
    const { id } = await on[0].ok("artifact.publish", {
      type: "text",
      title: "T",
      content: long("bucketword"),
    });
    const fork = await on[1].ok("artifact.fork", { artifact: id });
    await on[1].ok("artifact.delete", { artifact: id });
    assert.equal(await holds(), true);
    await on[0].ok("artifact.delete", { artifact: fork.id });
    assert.equal(await holds(), false);
  });

  it("are backed up from the bucket, and restored into another", async () => {
    const admin = user(nodes[0]);
    const file = join(admin.home, "backup");
    await admin.ok(["backup", "create", file]);
    const env = { ...nodes[0].env, ...(await newStore("postgres")), RIPLOG_NATS_URL: "" };
    await admin.refused("STORE_NOT_EMPTY", ["backup", "restore", file], { env });
    env.RIPLOG_S3_URL = s3.newUrl();
    await admin.ok(["backup", "restore", file], { env });
    assert.deepEqual(await s3.objects(env.RIPLOG_S3_URL), await objects());
    const restored = await testServer({ env }).start();
    await scene.assertServedBy(restored).finally(restored.stop);
  });

  it("admit no node that lacks the bucket, and never repeat its secret", async () => {
    const { env } = nodes[0];
    const { secretAccessKey } = bucketAt(env.RIPLOG_S3_URL).credentials;
    const urls = [
      ["STORE_MISMATCH", ""],
      ["UNAVAILABLE", env.RIPLOG_S3_URL.replace("@", "wrong@")],
      ["UNAVAILABLE", env.RIPLOG_S3_URL.replace("/riplog/", "/missing/")],
      ["INVALID_SETTING", env.RIPLOG_S3_URL.replace("http", "s3")],
      ["INVALID_SETTING", env.RIPLOG_S3_URL.replace(/\/\/.*@/, "//")],
    ];
    for (const [code, RIPLOG_S3_URL] of urls) {
      const error = await testServer({ env: { ...env, RIPLOG_S3_URL } })
        .start()
        .then(
          (node) => node.stop(),
          (refusal) => refusal,
        );
      assert.equal(error?.code, code);
      assert.ok(!error.message.includes(secretAccessKey.slice(1, -1)));
    }
  });

  it("send an effect once under its key, and keep one quota between them", async () => {
    await on[0].ok("connection.create", {
      name: "few",
      baseUrl: upstream.url,
      authType: "bearer",
      secret: "sk-few-0123456789",
      dailyQuota: 3,
    });
    const mount = await mountWithSlot(on[1], "sparing", { connectionBindings: { api: "few" } });
    const call = { mount, connection: "few", method: "POST", path: "/" };
    await Promise.all(on.map((node) => node.ok("connection.call", call, { key: "effect" })));
    assert.equal(upstream.seen.length, 1);
    const answers = await Promise.all(
      [...on, ...on, ...on].map((node) => node.call("connection.call", call)),
    );
    assert.equal(answers.filter(({ error }) => error === "CONNECTION_QUOTA_EXCEEDED").length, 4);
    assert.equal(upstream.seen.splice(0).length, 3);
  });

  it("refuse a key that the other has just revoked", async () => {
    for (const name of ["auth.whoami", "run.start"]) {
      const account = asOnEach(await nodes[0].account());
      await account[1].ok(name);
      await account[0].ok("auth.logout");
      await account[1].refused("UNAUTHORIZED", name);
    }
  });

  it("count wrong passwords together", async () => {
    const { name } = await newOperator(nodes[0]);
    const login = (n, password) => nodes[n % 2].anonymous.call("operator.login", { name, password });
    const answers = await Promise.all(Array.from({ length: 14 }, (_, n) => login(n, "wrong")));
    assert.equal(answers.filter(({ error }) => error === "WRONG_PASSWORD").length, 10);
    for (const n of [0, 1]) assert.equal((await login(n, PASSWORD)).error, "TOO_MANY_ATTEMPTS");
    await advanceClocks(HOUR);
    assert.ok((await login(1, PASSWORD)).ok);
  });

  it("wake each other's waiters and send each notice once, also while NATS is down", async () => {
    const bob = await nodes[0].account();
    const there = asOnEach(bob)[1];
    const hook = await receiver(200, ...nodes);
    await there.ok("webhook.add", { url: hook.url });
    await eventually(() => nodes.every(({ bus }) => bus.relayStatus().connected), "NATS");
    for (const [sent, meanwhile] of [() => {}, nats.stop].entries()) {
      await meanwhile();
      const waiters = nodes[1].engine.waiters.count;
      const waiting = asOnEach(await nodes[0].account(`waiter-${sent}`))[1].ok("inbox", { wait: 20 });
      await waitersOn(nodes[1], waiters + 1);
      await on[0].ok("msg.send", { to: [bob.id, `waiter-${sent}`], body: "hello" });
      assert.equal((await waiting).timed_out, false);
      await eventually(() => hook.received.length > sent, "the notice");
    }
    await advanceClocks(0);
    assert.equal(hook.received.length, 2);
  });

  it("fire a timer once, and sweep only what was abandoned in the bucket", async () => {
    await on[0].ok("agent.load", { agent: "caller" });
    const kept = await keys();
    await on[0].http("PUT", "/v0/uploads/abandoned?offset=0", { body: Buffer.from("half") });
    const { id } = await nodes[1].engine.store.blobs.put(Readable.from([Buffer.from("orphan")]));
    const { bucket: Bucket, prefix } = bucketAt(nodes[0].env.RIPLOG_S3_URL);
    await s3.client.createMultipartUpload({ Bucket, Key: `${prefix}blobs/${id}` });
    await advanceClocks(HOUR);
    assert.equal((await keys()).length, kept.length + 3);
    await advanceClocks(30 * 24 * HOUR);
    assert.deepEqual(await keys(), kept);
    assert.deepEqual((await s3.client.listMultipartUploads({ Bucket })).Uploads ?? [], []);
    const expiries = (await nodes[0].commits()).filter(({ command }) => command === "agent.expire");
    assert.equal(expiries.filter(({ events }) => events.length > 0).length, 1);
  });
});
