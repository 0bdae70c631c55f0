import assert from "node:assert/strict";
import { subscribe } from "node:diagnostics_channel";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { ASIDE_SCHEMA } from "../../src/db/schemas.ts";
import { serve } from "../../src/serve.ts";
import { claimRelease, isNewer, RELEASE } from "../../src/store/release.ts";
import { rotateMasterKey } from "../../src/vault/rotate.ts";
import { fill } from "../backup/scene.ts";
import { startUpstream } from "../connection/upstream.ts";
import { caller } from "../support/api.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { user } from "../support/rip.ts";
import { eventually, freePort, scratch } from "../support/scratch.ts";
import { testServer, useServer } from "../support/server.ts";
import { waitersOn } from "../support/watch.ts";

const upstream = await startUpstream();

describe("a store that outlives its keys and its releases", { skip: withoutPostgres }, () => {
  const server = useServer({ store: "postgres", env: { RIPLOG_EGRESS_ALLOW: upstream.host } });
  let scene;
  before(async () => {
    scene = await fill(server, upstream);
  });
  const keyFile = () => join(server.env.RIPLOG_DATA_DIR, "master.key");
  const keyIn = (file) => readFileSync(file, "utf8").trim();
  const another = (env = {}) => testServer({ env: { ...server.env, ...env } }).start();
  async function assertOpens(env = {}) {
    const node = await another(env);
    await scene.assertServedBy(node).finally(node.stop);
  }

  it("refuses a node without its master key, and makes no new one", async () => {
    const elsewhere = scratch();
    await assert.rejects(another({ RIPLOG_DATA_DIR: elsewhere }), { code: "WRONG_MASTER_KEY" });
    await assert.rejects(another({ RIPLOG_MASTER_KEY: "00".repeat(32) }), { code: "WRONG_MASTER_KEY" });
    assert.ok(!existsSync(join(elsewhere, "master.key")));
  });

  it("rotates its master key while a node serves, and the former no longer opens it", async () => {
    const former = keyIn(keyFile());
    const { formerKeyFile } = await user(server).ok("master-key rotate");
    assert.equal(keyIn(formerKeyFile), former);
    assert.equal(statSync(keyFile()).mode & 0o077, 0);
    await scene.assertServedBy(server);
    await assertOpens();
    await assert.rejects(another({ RIPLOG_MASTER_KEY: former }), { code: "WRONG_MASTER_KEY" });
    await server.admin.refused("WRONG_MASTER_KEY", "master-key.rotate", {
      current: former,
      next: "11".repeat(32),
    });
  });

  it("opens after a rotation that died before or after the store took the key, and finishes it", async () => {
    const rewrap = (keys) => server.admin.ok("master-key.rotate", keys);
    const die = () => Promise.reject(new Error("died"));
    for (const dying of [die, (keys) => rewrap(keys).then(die)]) {
      await assert.rejects(rotateMasterKey(server.env.RIPLOG_DATA_DIR, {}, dying), /died/);
      await assertOpens();
    }
    const next = keyIn(`${keyFile()}.next`);
    await rotateMasterKey(server.env.RIPLOG_DATA_DIR, {}, rewrap);
    assert.deepEqual([keyIn(keyFile()), existsSync(`${keyFile()}.next`)], [next, false]);
  });

  it("rotates a key that is in the environment only to one that is given", async () => {
    const [current, next] = [keyIn(keyFile()), "EF".repeat(32)];
    const admin = user(server);
    await admin.refused("USAGE", "master-key rotate", { env: { RIPLOG_MASTER_KEY: current } });
    await admin.ok("master-key rotate", { env: { RIPLOG_MASTER_KEY: current, RIPLOG_NEW_MASTER_KEY: next } });
    await assertOpens({ RIPLOG_MASTER_KEY: next });
    await assert.rejects(another(), { code: "WRONG_MASTER_KEY" });
    writeFileSync(keyFile(), next);
  });

  it("answers a retryable 503 at every door while it rebuilds, which the CLI rides out", async () => {
    const { owner } = scene;
    await server.sql("update head set views = 'older'");
    const otherRebuild = await server.engine.store.db.tryLock(ASIDE_SCHEMA);
    const port = `${await freePort()}`;
    const url = `http://127.0.0.1:${port}`;
    const starting = serve({ port }, server.env);
    const there = caller(() => url, owner.apiKey);
    await eventually(() => there.call("health").catch(() => false), "the node to listen");
    for (const name of ["health", "auth.whoami", "run.start"]) {
      const { status, retryable, total, headers } = await there.refused("REBUILDING", name);
      assert.deepEqual(
        [status, retryable, total, headers.get("retry-after")],
        [503, true, server.position, "1"],
      );
    }
    assert.equal((await there.http("GET", "/login")).status, 503);

    let tries = 0;
    subscribe("http.server.request.start", ({ request }) => request.url === "/v0/artifacts" && ++tries);
    const riding = user({ url }).ok("artifact publish --type text --title Patient --content waited", {
      env: { TOKENRIP_API_KEY: owner.apiKey },
    });
    await eventually(() => tries >= 3, "the CLI to try again");
    await otherRebuild();
    const node = await starting;
    const { id } = await riding.finally(() => node.close());
    assert.equal(await owner.ok("artifact.cat", { artifact: id }), "waited");
  });

  it("orders releases by their numbers, and takes over from an older one", async () => {
    assert.deepEqual([RELEASE, "0.0", `${RELEASE}0`, "10.0"].map(isNewer), [false, false, true, true]);
    await server.sql("update head set release = '0.0'");
    await assertOpens();
    assert.deepEqual(await server.sql("select release from head"), [{ release: RELEASE }]);
  });

  it("stops a node once a newer release has taken over, and refuses that release's store untouched", async () => {
    const { owner } = scene;
    const waiting = owner.call("inbox", { wait: 30 });
    await waitersOn(server, 1);
    await server.sql("update head set release = '99.0', generation = gen_random_uuid()");
    const head = await server.sql("select * from head");
    for (const name of ["run.start", "auth.whoami", "health"])
      assert.match((await owner.refused("UNAVAILABLE", name)).message, /99\.0 has taken/);
    assert.equal((await waiting).error, "UNAVAILABLE");
    const refusal = { code: "STORE_MISMATCH", message: /99\.0/ };
    await assert.rejects(another(), refusal);
    await assert.rejects(server.engine.store.db.transaction(claimRelease), refusal);
    await server.admin.refused("STORE_MISMATCH", "projections.rebuild");
    await user(server).refused("STORE_MISMATCH", "log verify");
    assert.deepEqual(await server.sql("select * from head"), head);
    await server.sql(`update head set release = '${RELEASE}', generation = gen_random_uuid()`);
  });
});
