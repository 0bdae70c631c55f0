import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { scene, upstream } from "./scene.ts";

const NOTE = { type: "text", title: "Note", content: "x" };

export const describePolicy = (server, people) =>
  describe("a policy", () => {
    it("is tightened by its account, and loosened only by that account's operator", async () => {
      const { operator, outsider } = people;
      const { owner, mount, slug } = await scene(server, operator);
      assert.equal((await owner.ok("policy.show", { mount })).mode, "apply");
      await owner.ok("policy.set", { mount, mode: "monitor", effects_per_day: 5 });
      await owner.ok("policy.set", { mount, effects_per_day: 4 });
      const events = await server.eventsOf(async () => {
        for (const looser of [{ mode: "apply" }, { effects_per_day: 5 }, { effects_per_day: null }]) {
          await owner.refused("OPERATOR_REQUIRED", "policy.set", { mount, writes_per_run: 1, ...looser });
          await outsider.refused("NOT_FOUND", "policy.set", { mount, ...looser });
        }
        await owner.refused("INVALID_FIELD", "policy.set", { mount });
        await owner.refused("INVALID_FIELD", "policy.set", { mount, writes_per_day: -1 });
      });
      assert.deepEqual(events, []);
      const { mode, budgets } = await operator.ok("policy.set", { mount: slug, mode: "apply" });
      assert.deepEqual([mode, budgets.effects_per_day, budgets.writes_per_run], ["apply", 4, null]);
    });

    it("holds for a fresh mount, a fork and a team's mount, even once its own mount is gone", async () => {
      const { owner, mount, slug, call, mountAgain } = await scene(server, people.operator);
      const older = await mountAgain("older");
      await owner.ok("policy.set", { mount, mode: "monitor" });
      await owner.ok("agent.fork", { templateSlug: slug, newSlug: `${slug}-fork` });
      await owner.ok("team.create", { slug });
      await owner.ok("agent.unmount", { mount });
      const fresh = await mountAgain("fresh");
      await mountAgain("again", `${slug}-fork`);
      await owner.ok("agent.mount", { imprintSlug: slug, teamSlug: slug });
      await owner.ok("agent.load", { agent: slug });

      const { mounts } = await owner.ok("status");
      assert.ok(mounts.length >= 5);
      for (const { id, policy } of mounts) assert.equal(policy.mode, id === older ? "apply" : "monitor");
      await owner.refused("APPROVAL_REQUIRED", "connection.call", { ...call, mount: fresh });
      await owner.refused("OPERATOR_REQUIRED", "policy.set", { mount: fresh, mode: "apply" });
      assert.deepEqual(upstream.seen, []);

      await people.operator.ok("policy.set", { mount: fresh, mode: "apply" });
      await owner.ok("connection.call", { ...call, mount: fresh });
      assert.equal((await owner.ok("policy.show", { mount: await mountAgain("last") })).mode, "apply");
    });

    it("opens the breaker at the first effect past a day's budget, which a fresh mount shares", async () => {
      const { owner, mount, call, mountAgain, blockersOf } = await scene(server, people.operator);
      await owner.ok("policy.set", { mount, effects_per_day: 3 });
      const fresh = await mountAgain("fresh");
      const answers = await Promise.all(Array.from({ length: 3 }, () => owner.call("connection.call", call)));
      assert.ok(answers.every(({ ok }) => ok));
      assert.deepEqual((await owner.ok("breakers")).breakers, []);
      assert.deepEqual(await blockersOf(`mount:${mount}`, "connection.call"), ["BREAKER_OPEN"]);

      const events = await server.eventsOf(() =>
        owner.refused("BREAKER_OPEN", "connection.call", call, { key: "k" }),
      );
      assert.deepEqual(events, ["mount.breaker_opened"]);
      await owner.refused("BREAKER_OPEN", "connection.call", { ...call, mount: fresh });
      assert.equal(upstream.seen.length, 3);

      await people.operator.ok("clear-breaker", { mount, reason: "A busy day" });
      await owner.ok("connection.call", call, { key: "k" });
      assert.equal((await owner.ok("policy.show", { mount })).spent_today.effects, 1);
    });

    it("lets no more through than the budget when effects race", async () => {
      const { owner, mount, call } = await scene(server, people.operator);
      await owner.ok("policy.set", { mount, effects_per_run: 2 });
      const { run_id: run } = await owner.ok("run.start");
      await owner.ok("connection.call", call);
      const answers = await Promise.all(
        Array.from({ length: 8 }, () => owner.call("connection.call", call, { run })),
      );
      assert.deepEqual(answers.map(({ error }) => error ?? "ok").sort(), [
        ...Array(6).fill("BREAKER_OPEN"),
        "ok",
        "ok",
      ]);
      assert.equal(upstream.seen.length, 3);
    });

    it("is foreseen by explain, in the words of the refusal", async () => {
      const { owner, mount, call } = await scene(server, people.operator);
      const { id: artifact } = await owner.ok("artifact.publish", NOTE);
      await owner.ok("policy.set", { mount, writes_per_run: 1, effects_per_run: 1 });
      const { run_id: run } = await owner.ok("agent.load", { mount });
      async function outcomeOf(subject, action, input) {
        const { blockers } = await owner.ok("explain", { subject, action, run });
        const { message, error = "ok" } = await owner.call(action, input, { run });
        assert.equal(blockers[0], message);
        return error;
      }
      const write = () => outcomeOf(`artifact:${artifact}`, "artifact.update", { artifact, content: "y" });
      const effect = () => outcomeOf(`mount:${mount}`, "connection.call", call);
      const inTurn = async (steps) => {
        const outcomes = [];
        for (const step of steps) outcomes.push(await step());
        return outcomes.join(" ");
      };
      assert.equal(await inTurn([write, write, write]), "ok BREAKER_OPEN BREAKER_OPEN");
      await people.operator.ok("clear-breaker", { mount, reason: "Go on" });
      assert.equal(await inTurn([effect, effect]), "ok BREAKER_OPEN");
      await owner.ok("run.cancel", { run });
      assert.equal(await write(), "RUN_ENDED");
    });

    it("costs a write no query, and nor does a breaker", async (test) => {
      const { owner, mount } = await scene(server, people.operator);
      const { id: thread } = await owner.ok("thread.create", {});
      await owner.ok("policy.set", { mount, writes_per_run: 100, writes_per_day: 100 });
      const { run_id: metered } = await owner.ok("agent.load", { mount });
      const spy = test.mock.method(server.engine.store.db, "query");
      for (const run of [undefined, metered]) {
        const send = () => owner.ok("msg.send", { thread, body: "Hello" }, { run });
        await send();
        await server.advanceClock(0);
        spy.mock.resetCalls();
        for (let count = 0; count < 5; count++) await send();
        const statements = spy.mock.calls.map(({ arguments: [{ text }] }) => text);
        const commits = statements.filter((text) => text.includes("insert into commits"));
        assert.equal(commits.length, 5);
        const lookups = statements.filter((text) => !commits.includes(text));
        assert.deepEqual(
          lookups.filter((text) => /\b(accounts|runs|mounts|policies|threads)\b/.test(text)),
          [],
        );
      }
    });

    it("counts the writes of a mount's sessions and the runs inside them, and no others", async () => {
      const { owner, mount } = await scene(server, people.operator);
      await owner.ok("policy.set", { mount, writes_per_run: 2, writes_per_day: 3 });
      const { run_id: run, sessionToken: token } = await owner.ok("agent.load", { mount });
      const { run_id: inner } = await owner.ok("run.start", {}, { run });
      await owner.ok("artifact.publish", NOTE, { run });
      const { message } = await owner.refused("BREAKER_OPEN", "artifact.publish", NOTE, { run });
      assert.match(message, /2 writes a run/);
      await owner.refused("BREAKER_OPEN", "artifact.publish", NOTE, { run: inner });
      await owner.ok("artifact.publish", NOTE);

      await people.operator.ok("clear-breaker", { mount, reason: "Go on" });
      await owner.ok("artifact.publish", NOTE, { run });
      const daily = await owner.refused("BREAKER_OPEN", "artifact.publish", NOTE, { run: inner });
      assert.match(daily.message, /3 writes a day/);
      await owner.ok("agent.end", { token });
    });
  });
