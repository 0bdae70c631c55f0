import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Batch } from "../../src/writer/batch.ts";
import { withoutNats } from "../support/nats.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { eventually } from "../support/scratch.ts";
import { testServer } from "../support/server.ts";
import { problemsWith } from "./check.ts";
import { startClients } from "./clients.ts";
import { STORES } from "./cluster.ts";
import { fillableDisk } from "./disk.ts";
import { trial } from "./trial.ts";

const disk = fillableDisk();

describe("under each fault once", { skip: withoutPostgres || withoutNats }, () => {
  for (const store of STORES) {
    it(`every acknowledged write is there exactly once: ${store}`, async () => {
      const { problems, writes } = await trial({
        store,
        seed: 7,
        rounds: 1,
        writes: 600,
        clients: 8,
        disk,
        longestMs: 200,
      });
      assert.deepEqual(problems, []);
      assert.ok(writes >= 600);
    });
  }
});

describe("the checker", { skip: withoutPostgres }, () => {
  async function problemsWhen(t, sabotage) {
    const server = await testServer({ store: "postgres" }).start();
    t.after(server.stop);
    const { ledger, stop } = await startClients([server.url], 2);
    sabotage(server.engine);
    await eventually(() => ledger.positions.size > 60);
    await stop();
    return (await problemsWith(server, ledger)).join("\n");
  }

  it("finds the writes that a writer acknowledged and did not store", async (t) => {
    const problems = await problemsWhen(t, ({ store, writes: { writer } }) => {
      const submit = writer.submit.bind(writer);
      let jobs = 0;
      writer.submit = (job) => (++jobs % 10 ? submit(job) : job.decide(new Batch(store.present, store.db)));
    });
    assert.match(problems, /chaos-\d+-\d+ was lost/);
    assert.match(problems, /Reads show/);
  });

  it("finds the writes that a writer applied twice", async (t) => {
    const problems = await problemsWhen(t, ({ writes }) => {
      const perform = writes.perform.bind(writes);
      writes.perform = (operation, request, scope) =>
        perform(operation, { ...request, idempotencyKey: undefined }, scope);
    });
    assert.match(problems, /chaos-\d+-25 was doubled/);
  });
});
