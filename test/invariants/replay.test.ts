import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, it } from "node:test";
import fc from "fast-check";
import { Value } from "typebox/value";
import { Fields } from "../../domain/schema.ts";
import { model } from "../../src/model.ts";
import { compareWithReplay } from "../../src/projector/rebuild.ts";
import { ROOT } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { describeEachStore } from "../support/store.ts";

const manifest = JSON.parse(readFileSync(`${ROOT}/examples/office-hours/manifest.json`, "utf8"));

const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 12 });
const alias = fc.constantFrom("a", "b", "office-hours-soul");
const row = fc.dictionary(fc.constantFrom("x", "y", "z"), fc.jsonValue({ maxDepth: 2 }));
const step = (name, fields) =>
  fc.record({ name: fc.constant(name), who: fc.nat(1), input: fc.record(fields) });
const known = (what) => fc.nat().map((index) => ({ pick: what, index }));

/** Few names are used, so that commands meet on the same things and many are refused. */
const command = fc.oneof(
  step("artifact.publish", { type: fc.constant("markdown"), title: text, content: text, alias }),
  step("artifact.publish", { type: fc.constant("table"), title: text, alias: fc.constant("table") }),
  step("artifact.update", { artifact: alias, content: text }),
  step("artifact.patch", { artifact: alias, title: text, alias }),
  step("artifact.fork", { artifact: alias, alias }),
  step("artifact.star", { artifact: alias }),
  step("artifact.delete", { artifact: fc.oneof(alias, fc.constant("table")) }),
  step("table.append", {
    artifact: fc.constant("table"),
    rows: fc.array(row, { minLength: 1, maxLength: 3 }),
  }),
  step("msg.send", { to: fc.array(known("account"), { minLength: 1, maxLength: 1 }), body: text }),
  step("msg.send", { thread: known("thread"), body: text }),
  step("agent.publish", { manifest: fc.constant(manifest) }),
  step("agent.mount", { imprintSlug: fc.constant("office-hours"), name: alias }),
  step("agent.load", { agent: fc.constant("office-hours") }),
  step("agent.record", { token: known("token"), payload: fc.record({ diagnosis: text }) }),
  step("run.start", { label: text }),
);

/** Makes what the other commands need, so that they are not left to find it by chance. */
const opening = [
  ["artifact.publish", { type: "table", title: "Table", alias: "table" }],
  ["table.append", { artifact: "table", rows: [{ x: 1 }] }],
  ["artifact.publish", { type: "markdown", title: "Soul", content: "Ask.", alias: "office-hours-soul" }],
  ["agent.publish", { manifest }],
  ["agent.load", { agent: "office-hours" }],
].map(([name, input]) => [{ name, who: 0, input }]);

/** The commands of a burst are sent at once, so the writer cuts its batches where it happens to. */
const bursts = fc.array(fc.array(command, { minLength: 1, maxLength: 12 }), { minLength: 6, maxLength: 10 });

describeEachStore("the read models are the log", (store) => {
  const server = useServer({ store });
  const differences = async (options) =>
    (await compareWithReplay(server.engine.store, options)).tables.filter(
      (table) => table.missing + table.unexpected > 0,
    );
  let owner;
  before(async () => {
    owner = await server.account();
    await owner.ok("artifact.publish", { type: "text", title: "Kept", content: "kept", alias: "kept" });
  });

  it("invariant 2: any commands, cut into any batches, replay to the same rows", async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 3, maxLength: 8 });
    const property = fc.asyncProperty(bursts, sizes, async (script, batchSizes) => {
      const accounts = [await server.account(), await server.account()];
      const seen = { account: accounts.map(({ id }) => id), thread: ["none"], token: ["none"] };
      const fill = (_, value) =>
        value?.pick ? seen[value.pick][value.index % seen[value.pick].length] : value;
      for (const burst of [...opening, ...script]) {
        const calls = burst.map(({ name, who, input }) =>
          accounts[who].call(name, JSON.parse(JSON.stringify(input, fill))),
        );
        for (const { status, message, data } of await Promise.all(calls)) {
          assert.ok(status < 500, message);
          if (data?.thread_id) seen.thread.push(data.thread_id);
          if (data?.sessionToken) seen.token.push(data.sessionToken);
        }
      }
      let batch = 0;
      assert.deepEqual(await differences({ batchSize: () => batchSizes[batch++ % batchSizes.length] }), []);
    });
    await fc.assert(property, { seed: 7447, numRuns: 5, endOnFailure: true });
  });

  it("stores events that fit their schemas, with no content in their structure", async () => {
    const events = (await server.commits()).flatMap((commit) => commit.events);
    for (const type of ["table.row_appended", "message.sent", "session.started"]) {
      assert.ok(
        events.some((event) => event.type === type),
        `The commands never caused ${type}`,
      );
    }
    for (const { type, data, seal, content } of events) {
      const { structure, content: declared } = model.event(type).definition;
      const erased = seal && !content;
      assert.ok(Value.Check(Fields(structure), data), type);
      assert.ok(erased || Value.Check(Fields(declared), content ?? {}), type);
    }
  });

  it("invariant 2: dropping every read model loses nothing", async () => {
    const read = async () => [
      await server.admin.ok("audit", { limit: 1000 }),
      await owner.ok("artifact.list"),
    ];
    const before = await read();
    await server.sql("drop schema riplog_views cascade");
    await server.stop();
    await server.start();
    assert.deepEqual(await read(), before);
  });

  it("invariant 2: a row changed by anything else is found, and a rebuild mends it", async () => {
    await server.sql("update artifacts set title = 'Forged' where alias = 'kept'");
    const { differences: found } = await server.admin.refused("PROJECTIONS_DIFFER", "projections.verify");
    assert.deepEqual(
      found.map(({ table, missing, unexpected }) => [table, missing, unexpected]),
      [["artifacts", 1, 1]],
    );
    await server.admin.ok("projections.rebuild");
    assert.equal((await owner.ok("artifact.list"))[0].title, "Kept");
  });

  it("invariant 6: replay fires no effect and reads no clock", async (context) => {
    const { position } = server;
    const announced = context.mock.fn();
    server.engine.store.present.on("commits", announced);
    context.mock.timers.enable({ apis: ["Date"], now: Date.UTC(2040, 0) });
    assert.deepEqual(await differences(), []);
    context.mock.timers.reset();
    await server.admin.ok("projections.rebuild");
    assert.equal(server.position, position);
    assert.equal(announced.mock.callCount(), 0);
  });
});
