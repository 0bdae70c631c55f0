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

const KINDS_OF_FAULT = { embedded: 3, postgres: 5, eventstore: 6 };

describe("under each fault once", { skip: withoutPostgres || withoutNats }, () => {
  for (const store of STORES) {
    it(`every acknowledged write is there exactly once: ${store}`, async () => {
      const { problems, writes, faults } = await trial({
        store,
        // The first turn of this seed is that of the wire to Postgres.
        seed: 20,
        rounds: 1,
        writes: 600,
        clients: 8,
        disk,
        longestMs: 200,
      });
      assert.deepEqual(problems, []);
      assert.ok(writes >= 600);
      assert.equal(Object.keys(faults).length, KINDS_OF_FAULT[store] + (disk ? 1 : 0));
    });
  }
});

describe("the checker", { skip: withoutPostgres }, () => {
  async function problemsWhen(t, sabotage, afterwards = async () => {}) {
    const server = await testServer({ store: "postgres" }).start();
    t.after(server.stop);
    const { ledger, stop } = await startClients([server.url], 2);
    sabotage(server.engine);
    await eventually(() => ledger.positions.size > 60);
    await stop();
    await afterwards(server);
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

  it("finds a broken chain, and read models that differ from the log", async (t) => {
    const problems = await problemsWhen(
      t,
      () => {},
      async ({ sql }) => {
        await sql("update commits set hash = repeat('0', 64) where position = 1");
        await sql("update versions set description = 'altered'");
      },
    );
    assert.match(problems, /log verify: .*position 1/);
    assert.match(problems, /projections verify: .*versions/);
  });
});
