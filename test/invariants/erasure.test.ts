import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { before, it } from "node:test";
import sql from "sql-template-tag";
import { finishErasures } from "../../src/vault/eraser.ts";
import { useServer } from "../support/server.ts";
import { describeEachStore } from "../support/store.ts";

const newSecret = () => `secret${randomUUID().replaceAll("-", "")}`;

/** Long enough to be kept as a blob. */
const large = (secret) => `${secret} ${"padding ".repeat(40_000)}`;

describeEachStore("invariant 8: what is erased is in no table, blob, export or replay", (store) => {
  const server = useServer({ store });
  let owner;
  let other;
  before(async () => {
    owner = await server.account();
    other = await server.account();
  });

  const publish = (fields, options) =>
    owner.ok("artifact.publish", { type: "text", title: "Note", content: "plain", ...fields }, options);

  const tracesOf = async (secret) => [
    ...(await server.tracesOf(secret)),
    ...((await server.admin.ok("log.export")).includes(secret) ? ["the export"] : []),
  ];

  /** The secret must be found before `erase`, or its absence afterwards would show nothing. */
  async function assertErases(secret, erase) {
    assert.notDeepEqual(await tracesOf(secret), []);
    await erase();
    assert.deepEqual(await tracesOf(secret), []);
    await server.verify();
  }

  it("erases every field and version of an artifact, while the audit shows that it happened", async () => {
    const secret = newSecret();
    const fields = { title: secret, metadata: { secret }, creatorContext: secret, inputReferences: [secret] };
    const { id: artifact } = await publish({ ...fields, content: secret, star: true }, { key: "first" });
    await owner.ok(
      "artifact.update",
      { artifact, content: large(secret), description: secret },
      { key: "next" },
    );
    await owner.ok("artifact.patch", { artifact, description: secret }, { key: "patch" });
    await owner.ok("artifact.patch", { artifact, description: secret }, { key: "changes-nothing" });

    await assertErases(secret, () => owner.ok("artifact.delete", { artifact }));
    await server.admin.ok("projections.rebuild");
    assert.deepEqual(await tracesOf(secret), []);
    await owner.refused("NOT_FOUND", "artifact.get", { artifact });
    const { attempts } = await owner.ok("audit", { subject: `artifact:${artifact}` });
    assert.deepEqual(
      attempts.map(({ command }) => command),
      ["artifact.delete", "artifact.patch", "artifact.patch", "artifact.update", "artifact.publish"],
    );
  });

  it("neither repeats nor applies again a write that is retried under its old key", async () => {
    const secret = newSecret();
    const input = { type: "text", title: secret, content: large(secret) };
    const { id: artifact } = await publish(input, { key: "retried" });
    const deleted = await owner.ok("artifact.delete", { artifact }, { key: "deleting" });

    const { bytes } = await owner.refused("ANSWER_ERASED", "artifact.publish", input, { key: "retried" });
    assert.equal(bytes.includes(secret), false);
    assert.deepEqual(await tracesOf(secret), []);
    assert.deepEqual(await owner.ok("artifact.delete", { artifact }, { key: "deleting" }), deleted);
  });

  for (const [how, erase] of Object.entries({
    deleted: (artifact, version) => owner.ok("artifact.delete-version", { artifact, version }),
    redacted: (_, id) => owner.ok("version.redact", { id, reason: "It held a password" }),
  })) {
    it(`erases a ${how} version with its hash, and leaves the others`, async () => {
      const secret = newSecret();
      const { id: artifact, currentVersionId: first } = await publish();
      const next = { artifact, content: large(secret), description: secret, creatorContext: secret };
      const { id, sha256 } = await owner.ok("artifact.update", next, { key: secret.slice(6, 20) });
      await assertErases(secret, () => erase(artifact, id));
      assert.deepEqual(await tracesOf(sha256), []);
      assert.equal(await owner.ok("artifact.cat", { artifact, version: first }), "plain");
    });
  }

  it("erases a redacted row, and a redacted message", async () => {
    const secret = newSecret();
    const { id: artifact } = await owner.ok("artifact.publish", { type: "table", title: "Rows" });
    const [row] = await owner.ok("table.append", { artifact, rows: [{ a: secret }] }, { key: "row" });
    const message = await owner.ok("msg.send", { to: [other.id], body: secret }, { key: "message" });
    await assertErases(secret, async () => {
      await owner.ok("row.redact", { id: row.id, reason: "A password" });
      await owner.ok("message.redact", { id: message.id, reason: "A password" });
    });
  });

  it("erases the rows of a deleted table, imported or appended, and its comments", async () => {
    const secret = newSecret();
    const schema = [{ name: "a", type: "text", unique: true }];
    const { id: artifact } = await publish({ type: "table", from_csv: true, schema, content: `${secret}1` });
    await other.ok("artifact.comment", { artifact, body: secret });
    await owner.ok("table.append", { artifact, rows: [{ a: secret }, { a: `${secret}2` }] }, { key: "rows" });
    await assertErases(secret, () => owner.ok("artifact.delete", { artifact }));
  });

  it("erases what a bulk delete or a folder's deletion takes", async () => {
    const secret = newSecret();
    await owner.ok("folder.create", { slug: "doomed" });
    await publish({ content: secret, folder: "doomed" });
    const loose = [await publish({ content: secret }), await publish({ content: large(secret) })];
    await assertErases(secret, async () => {
      await owner.ok("artifact.bulk", { action: "delete", publicIds: loose.map(({ id }) => id) });
      await owner.ok("folder.delete", { folder: "doomed", mode: "delete" });
    });
  });

  it("leaves a fork its own copy, until that is deleted too", async () => {
    for (const size of [(text) => text, large]) {
      const secret = newSecret();
      const { id: artifact } = await publish({ content: size(secret) });
      const fork = await other.ok("artifact.fork", { artifact });
      await owner.ok("artifact.delete", { artifact });
      await server.admin.ok("projections.rebuild");
      assert.equal(await other.ok("artifact.cat", { artifact: fork.id }), size(secret));
      await assertErases(secret, () => other.ok("artifact.delete", { artifact: fork.id }));
    }
  });

  it("leaves nothing of the writes that race with a delete, and fails none with a fault", async () => {
    const secret = newSecret();
    const { id: artifact, currentVersionId: id } = await publish({ content: secret });
    const racing = () => [
      owner.call("artifact.update", { artifact, content: secret }),
      owner.call("artifact.star", { artifact }),
      owner.call("artifact.unstar", { artifact }),
      owner.call("version.redact", { id, reason: secret }),
      owner.call("artifact.delete-version", { artifact, version: id }),
    ];
    await assertErases(secret, async () => {
      const answers = await Promise.all([
        ...racing(),
        owner.call("artifact.delete", { artifact }),
        ...racing(),
      ]);
      for (const { status, message } of answers) assert.ok(status < 500, message);
    });
  });

  it("says that an erasure failed after its commit, and finishes it unasked", async (t) => {
    const secret = newSecret();
    const { id: artifact } = await publish({ content: large(secret) });
    const { mock } = t.mock.method(server.engine.store.blobs, "remove", () =>
      Promise.reject(new Error("EIO")),
    );
    const failed = await owner.refused("UNFINISHED", "artifact.delete", { artifact }, { key: "failing" });
    assert.deepEqual([failed.status, failed.retryable], [503, true]);
    assert.match(failed.message, /was applied, but its content is not all erased/);
    await assertErases(secret, () => {
      mock.restore();
      return server.advanceClock(60_000);
    });
    assert.equal((await owner.ok("artifact.delete", { artifact }, { key: "failing" })).deleted, true);
  });

  it("looks for unfinished erasures without reading through the log", async () => {
    await Promise.all(Array.from({ length: 200 }, () => owner.ok("run.start", {})));
    await server.sql("analyze commits");
    const { store: whole } = server.engine;
    const rowsRead = async (db) =>
      (
        await db.query(
          sql`select seq_tup_read + idx_tup_fetch as count from pg_stat_xact_user_tables where relname = 'commits'`,
        )
      )[0].count;
    const read = await whole.db.transaction(async (db) => {
      const before = await rowsRead(db);
      await finishErasures({ ...whole, db });
      return (await rowsRead(db)) - before;
    });
    assert.ok(read <= 1, `It read ${read} commits.`);
  });

  it("finishes at the next start an erasure that was cut short", async (t) => {
    const secret = newSecret();
    const { id: artifact } = await publish({ title: secret, content: large(secret) });
    t.mock.method(server.engine.store.blobs, "remove", () => Promise.reject(new Error("The disk is gone")));
    await owner.refused("UNFINISHED", "artifact.delete", { artifact });
    await owner.refused("NOT_FOUND", "artifact.get", { artifact });
    await assertErases(secret, async () => {
      await server.stop();
      await server.start();
    });
  });
});
