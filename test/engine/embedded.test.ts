import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import sql from "sql-template-tag";
import { openEmbedded } from "../../src/db/embedded/open.ts";
import { Upkeep } from "../../src/db/embedded/upkeep.ts";
import { caller } from "../support/api.ts";
import { serveProcess, user } from "../support/rip.ts";
import { eventually, findProgram } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

describe("the embedded store", () => {
  const server = useServer({ store: "embedded" });

  it("refuses a second server on its data directory, and the first goes on", async () => {
    const { stderr } = await user(server).refused("STORE_IN_USE", "serve --port 0", { env: server.env });
    assert.match(stderr, /already running/);
    await server.account();
  });

  it("keeps its credentials from other users", () => {
    for (const name of ["master.key", "server.json"]) {
      assert.equal(statSync(join(server.env.RIPLOG_DATA_DIR, name)).mode & 0o077, 0, name);
    }
  });

  it("runs with fsync on", async () => {
    const settings = await server.sql(
      "select current_setting('fsync') as fsync, current_setting('wal_sync_method') as method",
    );
    assert.deepEqual(settings, [{ fsync: "on", method: "fsync" }]);
  });

  it("tells the planner of a table that has grown, long before a checkpoint is due", async () => {
    const content = Array.from({ length: 5000 }, (_, n) => `row ${n}`).join("\n");
    await (await server.account()).ok("artifact.publish", { type: "table", title: "Rows", content });
    const known = "select from pg_class where oid = 'table_rows'::regclass and reltuples > 1000";
    await eventually(async () => (await server.sql(known)).length > 0, "statistics", 10_000);
  });

  it("checkpoints and vacuums by itself once enough has been written", async () => {
    const checkpoint = async () =>
      (await server.sql("select redo_lsn::text from pg_control_checkpoint()"))[0].redo_lsn;
    const before = await checkpoint();
    const writer = await server.account();
    for (let n = 0; n < 50; n += 1) {
      await writer.ok("artifact.publish", {
        type: "json",
        title: "Noise",
        content: randomBytes(150_000).toString("base64"),
      });
    }
    await eventually(async () => (await checkpoint()) !== before, "a checkpoint");
    const [{ rows }] = await server.sql(
      "select reltuples::int as rows from pg_class where oid = 'commits'::regclass",
    );
    assert.ok(rows > 0);
  });

  it("vacuums a table of dead rows at once, and checkpoints less often as the store grows", async () => {
    const upkeep = new Upkeep(server.engine.store.db, assert.fail);
    const value = async (query) => Object.values((await server.sql(query))[0])[0];
    const checkpointAfterWal = async () => {
      for (let n = 0; n < 3; n += 1)
        await server.sql("select pg_logical_emit_message(true, '', ''), pg_switch_wal()");
      await upkeep.tidy();
      return value("select redo_lsn::text from pg_control_checkpoint()");
    };
    const whileSmall = await checkpointAfterWal();
    await server.sql(`
      create table riplog.churn as select generate_series(1, 3000);
      delete from riplog.churn;
      update pg_class set relpages = 200000 where relname = 'guesses'`);
    assert.equal(await checkpointAfterWal(), whileSmall);
    assert.equal(await value("select pg_relation_size('riplog.churn')"), 0);
    await server.sql("drop table riplog.churn; analyze guesses");
    assert.notEqual(await checkpointAfterWal(), whileSmall);
  });

  it("ends its server when it cannot write its WAL, and has lost nothing at the next start", {
    skip: !findProgram("prlimit") && "prlimit is not installed",
    timeout: 120_000,
  }, async (t) => {
    const owner = await server.account();
    await server.stop();
    const doomed = await serveProcess(server.env);
    t.after(() => doomed.stop("SIGKILL"));
    const there = caller(() => doomed.url, owner.apiKey);
    const note = (alias) => ({ type: "text", title: "Note", content: alias, alias });
    await there.ok("artifact.publish", note("kept"));
    execFileSync("prlimit", [`--pid=${doomed.pid}`, "--fsize=65536"]);
    await assert.rejects(there.ok("artifact.publish", note("unstored")));
    assert.equal((await doomed.exited)[0], 1);

    await server.start();
    assert.equal(await owner.ok("artifact.cat", { artifact: "kept" }), "kept");
    await owner.ok("artifact.publish", note("unstored"));
  });

  it("is refused untouched when another PGlite or a newer format made it", async () => {
    await server.sql("update head set format = format + 1");
    await server.stop();
    await assert.rejects(server.start(), { code: "STORE_MISMATCH", message: /format/ });

    const versionFile = join(server.env.RIPLOG_DATA_DIR, "pglite/PGLITE_VERSION");
    const version = readFileSync(versionFile);
    writeFileSync(versionFile, "0.1.0");
    await assert.rejects(server.start(), { code: "STORE_MISMATCH", message: /PGlite 0\.1\.0/ });
    writeFileSync(versionFile, version);

    const db = await openEmbedded(server.env.RIPLOG_DATA_DIR, console);
    await db.query(sql`update head set format = format - 1`);
    await db.close();
    await server.start();
  });
});
