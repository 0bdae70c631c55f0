import assert from "node:assert/strict";
import { createReadStream, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { before, describe, it } from "node:test";
import fc from "fast-check";
import sql from "sql-template-tag";
import { saveBackup } from "../../src/backup/create.ts";
import { dump } from "../../src/backup/dump.ts";
import { beginRestore } from "../../src/backup/empty.ts";
import { writeBackup } from "../../src/backup/file.ts";
import { decode, encode } from "../../src/backup/parts.ts";
import { restoreBackup } from "../../src/backup/restore.ts";
import { openPostgres } from "../../src/db/database.ts";
import { commitPages } from "../../src/log/commits.ts";
import { locationOf } from "../../src/settings.ts";
import { openStore } from "../../src/store/open.ts";
import { startUpstream } from "../connection/upstream.ts";
import { caller } from "../support/api.ts";
import { startEventStore } from "../support/eventstore.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { user } from "../support/rip.ts";
import { scratch } from "../support/scratch.ts";
import { testServer, useServer } from "../support/server.ts";
import { newStore } from "../support/store.ts";
import { fill, long } from "./scene.ts";

const upstream = await startUpstream();
const SETTINGS = { RIPLOG_MASTER_KEY: "ab".repeat(32), RIPLOG_EGRESS_ALLOW: upstream.host };

const newFile = () => join(scratch(), "backup");
const target = async (kind = "postgres", env = {}) => ({ ...(await newStore(kind)), ...SETTINGS, ...env });
const restore = (file, env) =>
  restoreBackup(file, { location: locationOf(env), masterKey: env.RIPLOG_MASTER_KEY }, () => {});

async function serving(env, act) {
  const server = await testServer({ env }).start();
  await act(server).finally(server.stop);
}

async function assertEmpty({ RIPLOG_DATABASE_URL, RIPLOG_DATA_DIR }) {
  const db = openPostgres(RIPLOG_DATABASE_URL);
  const schemas = await db
    .query(sql`select from pg_namespace where nspname like 'riplog%'`)
    .finally(() => db.close());
  const found = existsSync(RIPLOG_DATA_DIR)
    ? readdirSync(RIPLOG_DATA_DIR, { recursive: true, withFileTypes: true })
    : [];
  assert.deepEqual([schemas, found.filter((entry) => entry.isFile())], [[], []]);
}

/** A copy of a backup whose checksums are right, and whose parts `change` has had its way with. */
async function forged(file, change) {
  const copy = newFile();
  async function* changed() {
    for await (const part of decode(createReadStream(file))) yield change(part);
  }
  await writeBackup(copy, changed());
  return copy;
}

describe("backups", { skip: withoutPostgres }, () => {
  const server = useServer({ store: "embedded", env: SETTINGS });
  const file = newFile();
  let scene;
  let made;
  before(async () => {
    scene = await fill(server, upstream);
    made = await user(server).ok(["backup", "create", file]);
  });

  it("are private files with the whole chain, and no erased content, secret or master key", async () => {
    const { commits, hash } = await server.admin.ok("log.verify");
    assert.deepEqual(made, { file, commits, hash, sizeBytes: statSync(file).size });
    assert.equal(statSync(file).mode & 0o077, 0);
    const bytes = readFileSync(file);
    assert.ok(bytes.includes("walrus"));
    for (const text of ["erasedword", "sk-kept-secret", SETTINGS.RIPLOG_MASTER_KEY])
      assert.ok(!bytes.includes(text), text);
    await user(server).refused("FILE_EXISTS", ["backup", "create", file]);
  });

  it("carry a store from embedded to Postgres, to an event store and back", async (t) => {
    const standIn = await startEventStore();
    t.after(standIn.stop);
    const stores = [
      await target("postgres"),
      await target("postgres", { RIPLOG_EVENTSTORE_URL: standIn.url }),
      await target("embedded"),
    ];
    let last = made;
    for (const env of stores) {
      const { envelope, stderr } = await user(server).rip(["--json", "backup", "restore", last.file], {
        env,
      });
      assert.deepEqual(envelope.data, { commits: last.commits, hash: last.hash });
      assert.match(stderr, /Checking.*Restoring.*Verifying.*Rebuilding/s);
      await serving(env, async (restored) => {
        await scene.assertServedBy(restored);
        await restored.admin.ok("log.verify");
        assert.deepEqual(await restored.engine.store.blobs.unsettledSince(new Date(Date.now() + 1000)), []);
        const next = newFile();
        last = { file: next, ...(await saveBackup(encode(dump(restored.engine.store)), next, () => {})) };
      });
    }
    assert.equal(standIn.streams.size, 1);
  });

  it("leave out what is erased while they are made, whether or not it had been copied", async () => {
    const { owner } = scene;
    const publish = async (word) =>
      (await owner.ok("artifact.publish", { type: "text", title: "T", content: long(word) })).id;
    const [copied, source, pending] = [
      await publish("copiedword"),
      await publish("forkedword"),
      await publish("pendingword"),
    ];
    const fork = await owner.ok("artifact.fork", { artifact: source });
    async function* erasingMidway() {
      let erased = false;
      for await (const chunk of encode(dump(server.engine.store))) {
        yield chunk;
        if (erased || !chunk.includes("forkedword")) continue;
        erased = true;
        for (const artifact of [copied, source, pending]) await owner.ok("artifact.delete", { artifact });
        await server.advanceClock(25 * 3_600_000);
      }
    }
    const during = newFile();
    assert.equal((await saveBackup(erasingMidway(), during, () => {})).commits, server.position);
    const bytes = readFileSync(during);
    assert.deepEqual(
      ["copiedword", "pendingword", "forkedword"].map((word) => bytes.includes(word)),
      [false, false, true],
    );

    const env = await target();
    await restore(during, env);
    await serving(env, async (restored) => {
      assert.equal(
        await caller(() => restored.url, owner.apiKey).ok("artifact.cat", { artifact: fork.id }),
        long("forkedword"),
      );
    });
  });

  it("are refused, with the store left empty, when cut short, altered or added to anywhere", async () => {
    const [env, whole, bad] = [await target(), readFileSync(file), newFile()];
    const offset = fc.oneof(
      fc.nat(300),
      fc.nat(whole.length - 1),
      fc.nat(300).map((back) => whole.length - 1 - back),
    );
    const damages = [
      (at) => whole.subarray(0, at),
      (at) => Buffer.from(whole).fill(whole[at] ^ 1, at, at + 1),
      (at) => Buffer.concat([whole, whole.subarray(at, at + 1)]),
    ];
    const refused = fc.asyncProperty(offset, fc.constantFrom(...damages), async (at, damage) => {
      writeFileSync(bad, damage(at));
      await assert.rejects(restore(bad, env), { code: "BACKUP_DAMAGED" });
    });
    await fc.assert(refused, { seed: 1, numRuns: 40 });
    await assert.rejects(restore(file, { ...env, RIPLOG_MASTER_KEY: "cd".repeat(32) }), {
      code: "WRONG_MASTER_KEY",
    });
    await assert.rejects(restore(file, { ...env, RIPLOG_MASTER_KEY: undefined }), {
      code: "WRONG_MASTER_KEY",
    });
    await assert.rejects(restore(newFile(), env), { code: "FILE_NOT_FOUND" });
    await assertEmpty(env);
  });

  it("are refused, with the store left empty, when only their checksums are right", async () => {
    const env = await target();
    const replacing = (from, to) => (part) =>
      part.kind === "blob" ? part : JSON.parse(JSON.stringify(part).replace(from, to));
    const changes = [
      ["LOG_BROKEN", replacing('"actor":"cli"', '"actor":"mcp"')],
      ["LOG_BROKEN", replacing("walrus", "narwhal")],
      ["LOG_BROKEN", (part) => (part.kind === "blob" ? { ...part, bytes: [Buffer.from("other")] } : part)],
      ["BACKUP_DAMAGED", (part) => (part.kind === "blob" ? { ...part, id: "../../escaped" } : part)],
      ["STORE_MISMATCH", replacing(/"release":"[\d.]+"/, '"release":"99.0"')],
    ];
    for (const [code, change] of changes) {
      await assert.rejects(restore(await forged(file, change), env), { code });
      await assertEmpty(env);
    }
  });

  it("fill only an empty store, which the remains of a restore that died count as", async () => {
    const env = await target();
    await serving(env, () => assert.rejects(restore(file, env), { code: "STORE_IN_USE" }));
    const location = locationOf(env);
    const died = await openStore(location, "server", console, (db) => beginRestore(db, location));
    const { id } = await died.blobs.put(Readable.from([Buffer.from("left over")]));
    await assert.rejects(restore(file, env), { code: "STORE_IN_USE", message: /Another restore/ });
    await died.close();
    await assert.rejects(testServer({ env }).start(), { code: "STORE_IN_USE", message: /restore/ });

    await restore(file, env);
    await assert.rejects(died.blobs.open(id), { code: "ENOENT" });
    await assert.rejects(restore(file, env), { code: "STORE_NOT_EMPTY", message: /position/ });
    const sameBlobs = await target("postgres", { RIPLOG_DATA_DIR: env.RIPLOG_DATA_DIR });
    await assert.rejects(restore(file, sameBlobs), { code: "STORE_NOT_EMPTY", message: /blobs/ });
    await serving(env, scene.assertServedBy);
  });

  it("have frames of a bounded size where commits are large and their content is gone", async () => {
    const pages = await server.engine.store.db.transaction(async (db) => {
      await db.query(sql`
        create temporary table commits (position bigint, hash text, commit json) on commit drop;
        alter table commits alter commit set storage external;
        insert into commits select n, '', json_build_object('position', n, 'events', repeat('x', 3000000))
        from generate_series(1, 4) as n`);
      const lengths = [];
      for await (const page of commitPages(db, 0, 4)) lengths.push(page.length);
      return lengths;
    });
    assert.deepEqual(pages, [3, 1]);
  });

  it("can be made again once the artifact whose blob was lost is deleted", async () => {
    const { owner } = scene;
    const { id } = await owner.ok("artifact.publish", { type: "text", title: "T", content: long("lost") });
    const [{ blob_id }] = await server.sql(`select blob_id from versions where artifact_id = '${id}'`);
    await server.engine.store.blobs.remove(blob_id);
    const backUp = () => saveBackup(encode(dump(server.engine.store)), newFile(), () => {});
    await assert.rejects(backUp(), {
      code: "LOG_BROKEN",
      message: new RegExp(`position ${server.position}:`),
    });
    await owner.ok("artifact.delete", { artifact: id });
    assert.equal((await backUp()).commits, server.position);
  });

  it("fail, and leave no file, when the store does not verify", async (t) => {
    t.mock.method(server.engine.store.blobs, "open", async () => Readable.from([Buffer.from("rot")]));
    const admin = user(server);
    const { stderr } = await admin.refused("LOG_BROKEN", "backup create out.backup");
    assert.match(stderr, /missing or changed/);
    assert.deepEqual(
      readdirSync(admin.home).filter((name) => /backup|\.rip-/.test(name)),
      [],
    );
  });
});
