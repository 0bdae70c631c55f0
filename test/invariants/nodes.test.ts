import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { caller } from "../support/api.ts";
import { startPostgres, withoutPostgres } from "../support/postgres.ts";
import { eventually, scratch } from "../support/scratch.ts";
import { testServer } from "../support/server.ts";

describe("invariant 1: the next read on any node sees an acknowledged write", {
  skip: withoutPostgres,
}, () => {
  let postgres;
  let nodes;
  let on;
  before(async () => {
    postgres = await startPostgres();
    const env = {
      RIPLOG_DATABASE_URL: await postgres.createDatabase(),
      RIPLOG_DATA_DIR: scratch(),
      XDG_STATE_HOME: scratch(),
      RIPLOG_LOG_LEVEL: "silent",
    };
    nodes = await Promise.all([testServer({ env }).start(), testServer({ env }).start()]);
    const { apiKey } = await nodes[0].account("writer");
    on = nodes.map((node) => caller(() => node.url, apiKey));
  });
  after(() => nodes[0].verify().finally(() => Promise.all(nodes.map((node) => node.stop()))));

  it("shows each node what the other has just written, whatever it had cached", async () => {
    const { id } = await on[0].ok("artifact.publish", { type: "text", title: "Shared", content: "0" });
    for (let n = 1; n <= 20; n += 1) {
      const { version } = await on[n % 2].ok("artifact.update", { artifact: id, content: `${n}` });
      assert.equal(version, n + 1);
      assert.equal(await on[(n + 1) % 2].ok("artifact.cat", { artifact: id }), `${n}`);
    }
  });

  it("keeps an artifact's type in a version, though the node had cached an older one", async () => {
    const { id: artifact } = await on[0].ok("artifact.publish", { type: "text", title: "T", content: "0" });
    await on[1].ok("artifact.get", { artifact });
    await on[0].ok("artifact.update", { artifact, type: "html", content: "1" });
    assert.equal((await on[1].ok("artifact.update", { artifact, content: "2" })).mimeType, "text/html");
  });

  it("keeps one order, one alias and one key when nodes race, even through a rebuild", async () => {
    const { thread_id: thread } = await on[0].ok("msg.send", { to: ["writer"], body: "first" });
    const race = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(on[n % 2], n)));
    const chatter = async (node) => {
      const receipts = [];
      while (receipts.length < 25) receipts.push(await node.ok("msg.send", { thread, body: "hi" }));
      return receipts;
    };
    const [receipts, publishes, keyed] = await Promise.all([
      race(8, chatter),
      race(8, (node) =>
        node.call("artifact.publish", { type: "text", title: "T", content: "", alias: "once" }),
      ),
      race(8, (node) => node.ok("run.start", {}, { key: "once" })),
      nodes[1].admin.ok("projections.rebuild"),
    ]);
    const sequences = receipts.flat().map(({ sequence }) => sequence);
    assert.deepEqual(
      sequences.sort((a, b) => a - b),
      Array.from({ length: 200 }, (_, n) => n + 2),
    );
    assert.equal(publishes.filter(({ ok }) => ok).length, 1);
    assert.equal(new Set(keyed.map(({ run_id }) => run_id)).size, 1);
  });

  it("answers a retryable 503 while Postgres is down, and goes on when it is back", async () => {
    await postgres.stop();
    for (const name of ["health", "auth.whoami", "run.start"]) {
      const { status, retryable } = await on[0].call(name);
      assert.deepEqual([name, status, retryable], [name, 503, true]);
    }
    await postgres.start();
    for (const node of on) {
      await eventually(async () => (await node.call("health")).ok, "the node to recover");
      await node.ok("run.start");
    }
  });
});
