import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { operationNamed } from "../../src/catalog.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { testServer, useServer } from "../support/server.ts";
import { desk } from "./scene.ts";

const [WORKERS, TASKS, LEASE_SECONDS] = [50, 1000, 600];

/** One claim in this many is its worker's last. */
const DEATH_EVERY = 25;

describe("50 workers on two nodes, racing for 1,000 tasks", { skip: withoutPostgres }, () => {
  const server = useServer({ store: "postgres" });

  it("complete each task exactly once, though some die holding one and come back late", async (t) => {
    const { owner, mount } = await desk(server);
    const other = await testServer({ env: server.env }).start();
    t.after(other.stop);
    const credentials = { actor: "cli", apiKey: owner.apiKey };
    const call = (worker, name, input) =>
      (worker % 2 ? other : server).engine.call(operationNamed(name), { input, credentials });
    const created = await Promise.all(
      Array.from({ length: TASKS }, (_, index) =>
        call(0, "task.create", { mount, instructions: `${index}`, max_attempts: 100 }),
      ),
    );

    const [completed, dead, lateAnswers] = [[], [], []];
    let claims = 0;
    async function work(worker) {
      for (;;) {
        const { task, run_id: run } = (await call(worker, "task.claim", { mount, lease: LEASE_SECONDS }))
          .data;
        if (!task) return;
        const claim = { task: task.id, run };
        if (++claims % DEATH_EVERY === 0) return void dead.push(claim);
        const answer = await call(worker, "task.complete", { ...claim, result: run });
        assert.equal(answer.data?.status, "done", answer.message);
        completed.push(claim);
      }
    }
    const finishLate = async (claim, worker) =>
      lateAnswers.push((await call(worker, "task.complete", { ...claim, result: "late" })).error);

    for (let round = 0; completed.length < TASKS; round++) {
      assert.ok(round < 10, "Some task is never offered again.");
      const risen = dead.slice(lateAnswers.length).map(finishLate);
      await Promise.all([...risen, ...Array.from({ length: WORKERS }, (_, worker) => work(worker))]);
      await Promise.all([server, other].map((node) => node.advanceClock(LEASE_SECONDS * 1000)));
    }

    assert.ok(dead.length >= TASKS / DEATH_EVERY);
    assert.deepEqual(
      lateAnswers,
      dead.map(() => "CLAIM_LOST"),
    );
    assert.deepEqual(completed.map(({ task }) => task).sort(), created.map(({ data }) => data.id).sort());
    const stored = await server.sql(`
      select status, ending, late, text = task_runs.id::text as own, count(*)
      from tasks join task_runs on task_id = tasks.id group by 1, 2, 3, 4 order by ending`);
    assert.deepEqual(stored, [
      { status: "done", ending: "completed", late: false, own: true, count: TASKS },
      { status: "done", ending: "expired", late: true, own: false, count: dead.length },
    ]);
  });
});
