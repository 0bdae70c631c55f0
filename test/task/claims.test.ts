import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { useServer } from "../support/server.ts";
import { desk, ids } from "./scene.ts";

const LEASE = 60_000;

describe("claims on tasks", () => {
  const server = useServer();

  it("commits nothing for an empty claim, and gives a task to just one of those who wait", async () => {
    const { owner, mount, create } = await desk(server);
    const { position } = server;
    assert.equal((await owner.ok("task.claim", { mount }, { key: "a" })).task, null);
    assert.equal((await owner.ok("task.claim", { mount, wait: 0 })).timed_out, true);
    assert.equal(server.position, position);

    const listening = server.engine.waiters.count;
    const waiting = ["a", "b"].map((key) => owner.ok("task.claim", { mount, wait: 60 }, { key }));
    while (server.engine.waiters.count < listening + 2) await new Promise(setImmediate);
    const first = await create();
    assert.equal((await Promise.race(waiting)).task.id, first);
    const second = await create();
    const claims = await Promise.all(waiting);
    assert.deepEqual(claims.map(({ task }) => task.id).sort(), [first, second].sort());
    assert.deepEqual(await owner.ok("task.claim", { mount, wait: 60 }, { key: "a" }), claims[0]);
  });

  it("offers tasks in order, past those that left the queue, with none of them cached", async () => {
    const { owner, create, claim } = await desk(server);
    await Promise.all(Array.from({ length: 70 }, () => create()));
    const all = ids(await owner.ok("task.list", { limit: 200 })).reverse();
    await owner.ok("task.claim", { task: all[69] });
    await Promise.all(all.slice(1, 67).map((task) => owner.ok("task.cancel", { task })));
    await owner.ok("task.pause", { task: all[67] });
    await owner.ok("task.resume", { task: all[67] });
    server.engine.store.present.entities.clear();
    const claimed = [await claim(), await claim(), await claim(), await claim()];
    assert.deepEqual(
      claimed.map((each) => each?.task),
      [all[0], all[68], all[67], undefined],
    );
  });

  it("offers a dead worker's task again, keeps a late output apart, and gives up in the end", async () => {
    const { owner, create, claim, statusOf } = await desk(server);
    const task = await create({ max_attempts: 2 });
    const first = await claim();
    await server.advanceClock(LEASE - 10_000);
    await owner.ok("task.heartbeat", first);
    await server.advanceClock(LEASE - 10_000);
    assert.equal(await claim(), undefined);
    await server.advanceClock(10_000);
    const second = await claim();
    await owner.refused("CLAIM_LOST", "task.heartbeat", first);
    await owner.refused("RUN_ENDED", "thread.create", {}, { run: first.run });
    await owner.refused("INVALID_FIELD", "task.complete", { task, result: "Whose?" });
    assert.ok((await owner.refused("CLAIM_LOST", "task.complete", { ...first, result: "Late" })).output_kept);
    assert.ok(
      !(await owner.refused("CLAIM_LOST", "task.complete", { ...first, result: "Later" })).output_kept,
    );
    const kept = await owner.ok("task.run", first);
    assert.deepEqual(
      [kept.text, kept.late, kept.ending, await statusOf(task)],
      ["Late", true, "expired", "running"],
    );

    await server.advanceClock(LEASE);
    assert.deepEqual([await statusOf(task), await claim()], ["failed", undefined]);
    assert.match(
      (await owner.ok("explain", { subject: `task:${task}` })).blockers[0],
      /none of its 2 attempts/,
    );
    const newest = await owner.ok("task.runs", { task, limit: 1 });
    const oldest = await owner.ok("task.runs", { task, cursor: newest.next_cursor });
    assert.deepEqual(
      [newest.runs[0].run_id, oldest.runs[0].run_id, oldest.next_cursor],
      [second.run, first.run, null],
    );
    await owner.ok("task.retry", { task });
    assert.equal(
      (await owner.ok("task.fail", { ...(await claim()), reason: "Busy", retry: true })).status,
      "queued",
    );
    assert.equal(
      (await owner.ok("task.fail", { ...(await claim()), reason: "Busy", retry: true })).status,
      "failed",
    );
  });

  it("does not let a result for an older brief finish the task", async () => {
    const { owner, create, claim } = await desk(server);
    const task = await create();
    const first = await claim();
    await owner.ok("task.refine", { task, instructions: "In Spain.", append: true, expected_revision: 1 });
    await owner.refused("REVISION_CONFLICT", "task.refine", {
      task,
      instructions: "Lost",
      expected_revision: 1,
    });
    assert.equal((await owner.ok("task.complete", { ...first, result: "Anywhere" })).status, "queued");
    assert.equal((await owner.ok("task.show", { task })).instructions, "Find leads.\n\nIn Spain.");
    const second = await claim();
    const { revision } = await owner.ok("task.input", { task, text: "Madrid first." });
    assert.equal((await owner.ok("task.complete", { ...second, revision })).status, "done");
    await owner.refused("TASK_FINISHED", "task.refine", { task, instructions: "More" });
    await owner.refused("TASK_FINISHED", "task.cancel", { task });
  });

  it("takes a task from its worker when it is paused or cancelled, or its run is", async () => {
    const { owner, create, claim, statusOf } = await desk(server);
    for (const [stop, status] of [
      ["task.pause", "paused"],
      ["task.cancel", "cancelled"],
      ["run.cancel", "cancelled"],
    ]) {
      await create();
      const { task, run } = await claim();
      const { sessionToken: token } = await owner.ok("task.load", { task, run });
      await owner.ok(stop, stop === "run.cancel" ? { run } : { task });
      await owner.refused("CLAIM_LOST", "task.complete", { task, run, result: "Done anyway" });
      await owner.refused("SESSION_ENDED", "agent.record", { token, payload: { note: "Late" } });
      assert.deepEqual([await statusOf(task), await claim()], [status, undefined]);
    }
  });
});
