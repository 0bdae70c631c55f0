import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { WINDING_DOWN } from "../../commands/breaker/gate.ts";
import { turnsOf, volleyAfter } from "../../domain/breaker/volley.ts";
import { operationNamed } from "../../src/catalog.ts";
import { scene, upstream } from "./scene.ts";

const NOTE = { type: "text", title: "Note", content: "x" };

/** Each message is `[who, ms since the last, more]`. */
function turnsIn(messages) {
  let [volley, ms] = [null, 0];
  for (const [accountId, gapMs, { crossed = false, operatorId } = {}] of messages) {
    ms += gapMs;
    volley = volleyAfter(volley, crossed, {
      accountId,
      operatorId,
      position: 0,
      occurredAt: new Date(ms).toISOString(),
    });
  }
  return turnsOf(volley);
}

const exchange = (count, gapMs) => Array.from({ length: count }, (_, index) => ["ab"[index % 2], gapMs]);

export const describeBreaker = (server, people) =>
  describe("the breaker", () => {
    it("opens for a mount after 10 effects in a row have failed, and closes only for its operator", async () => {
      const { operator, outsider } = people;
      const { owner, mount, call, blockersOf } = await scene(server, operator);
      const { respond } = upstream;
      const fail = async (times) => {
        upstream.respond = (response) => response.destroy();
        for (let count = 0; count < times; count++)
          await owner.refused("EFFECT_UNKNOWN", "connection.call", call);
        upstream.respond = respond;
      };
      await fail(9);
      await owner.ok("connection.call", call);
      await fail(10);
      await owner.refused("BREAKER_OPEN", "connection.call", call);
      await owner.refused("BREAKER_OPEN", "agent.load", { mount });
      await owner.refused("BREAKER_OPEN", "task.claim", { mount });
      assert.equal(upstream.seen.length, 20);
      assert.deepEqual(await blockersOf(`mount:${mount}`), ["BREAKER_OPEN"]);
      const causesOf = async (who) =>
        (await who.ok("breakers")).breakers.flatMap(({ subject, cause }) =>
          subject.endsWith(mount) ? cause : [],
        );
      assert.deepEqual(await Promise.all([owner, operator, outsider, await server.account()].map(causesOf)), [
        ["failed_effects"],
        ["failed_effects"],
        [],
        [],
      ]);

      await owner.refused("OPERATOR_REQUIRED", "clear-breaker", { mount, reason: "Please" });
      await outsider.refused("NOT_FOUND", "clear-breaker", { mount, reason: "Please" });
      await operator.refused("INVALID_FIELD", "clear-breaker", { mount, reason: " " });
      await operator.ok("clear-breaker", { mount, reason: "The API is back" });
      await fail(1);
      await owner.ok("connection.call", call);
      await owner.ok("agent.unmount", { mount });
      const { attempts } = await owner.ok("audit", { subject: `mount:${mount}`, result: "applied" });
      assert.equal(attempts.find(({ command }) => command === "clear-breaker").reason, "The API is back");
    });

    it("counts a server's error as a failure, though the caller is given it as the answer", async (test) => {
      const { owner, call } = await scene(server, people.operator);
      const { respond } = upstream;
      test.after(() => Object.assign(upstream, { respond }));
      const answered = async (status, times) => {
        upstream.respond = (response) => response.writeHead(status).end();
        for (let count = 0; count < times; count++)
          assert.equal((await owner.ok("connection.call", call)).status, status);
      };
      await answered(500, 9);
      await answered(404, 11);
      await answered(503, 10);
      await owner.refused("BREAKER_OPEN", "connection.call", call);
    });

    it("is not left behind by a fresh mount, a fork, a team's mount or removing the mount", async () => {
      const { operator } = people;
      const { owner, mount, slug, blockersOf, mountAgain } = await scene(server, operator);
      const fork = `${slug}-fork`;
      await owner.ok("agent.fork", { templateSlug: slug, newSlug: fork });
      await owner.ok("team.create", { slug });
      await operator.ok("open-breaker", { mount, reason: "Stop" });
      const events = await server.eventsOf(async () => {
        for (const [subject, action, input] of [
          [`agent:${slug}`, "agent.mount", { imprintSlug: slug, name: "fresh" }],
          [`agent:${slug}`, "agent.mount", { imprintSlug: slug, teamSlug: slug }],
          [`agent:${fork}`, "agent.load", { agent: fork }],
          [`agent:${slug}`, "agent.load", { agent: slug }],
          [`mount:${mount}`, "agent.unmount", { mount }],
          [`agent:${slug}`, "agent.delete", { agent: slug }],
        ]) {
          await owner.refused("BREAKER_OPEN", action, input);
          assert.deepEqual(await blockersOf(subject, action), ["BREAKER_OPEN"], action);
        }
      });
      assert.deepEqual(events, []);
      await operator.ok("clear-breaker", { mount, reason: "Go on" });
      await mountAgain("fresh");
    });

    it("stops every write of an account but those that wind its work down", async () => {
      const { operator, outsider } = people;
      const { owner, mount, call, blockersOf } = await scene(server, operator);
      const { id } = await owner.ok("artifact.publish", NOTE);
      const { run_id: run } = await owner.ok("run.start");
      const stop = { account: owner.alias, reason: "It mails the wrong list" };
      await outsider.refused("NOT_SUPERVISED", "open-breaker", stop);
      await operator.ok("open-breaker", stop);
      assert.equal((await operator.ok("open-breaker", stop)).changed, false);

      const events = await server.eventsOf(async () => {
        assert.match(
          (await owner.refused("BREAKER_OPEN", "artifact.publish", NOTE)).message,
          /wrong list\)\.$/,
        );
        await owner.refused("BREAKER_OPEN", "connection.call", call);
        await owner.refused("BREAKER_OPEN", "agent.unmount", { mount });
      });
      assert.deepEqual(events, []);
      assert.deepEqual(await blockersOf(`artifact:${id}`), ["BREAKER_OPEN"]);
      await owner.ok("run.end", { run });
      await operator.as(owner).ok("artifact.publish", NOTE);
      await operator.ok("clear-breaker", { account: owner.id, reason: "Fixed" });
      await owner.ok("artifact.publish", NOTE);
      for (const name of WINDING_DOWN) assert.equal(operationNamed(name).kind, "write");
    });

    it("counts as turns only the unbroken answers of agents to each other", () => {
      assert.equal(turnsIn(exchange(201, 5000)), 200);
      // A script's exchange counts by its time, so an import of any speed is far from an echo that never ends.
      assert.equal(turnsIn(exchange(100_001, 5)), 50);
      assert.equal(turnsIn(exchange(2001, 200)), 40);
      assert.equal(turnsIn(exchange(100_001, 20)), 200);
      assert.equal(turnsIn(Array(5000).fill(["a", 5000])), 0);
      for (const pause of [
        ["a", 600_000],
        ["a", 5000, { operatorId: "ada" }],
        ["a", 5, { crossed: true }],
      ])
        assert.equal(turnsIn([...exchange(100, 5000), pause]), 0);
    });

    it("opens for a thread in a loop, and not for an import or for agents who write side by side", async (test) => {
      const { operator, outsider } = people;
      const { limits } = server.engine.settings;
      const usual = limits.threadTurns;
      test.after(() => Object.assign(limits, { threadTurns: usual }));
      limits.threadTurns = 3;
      const { owner, blockersOf } = await scene(server, operator);
      const pair = [owner, await server.account()];
      const { id: thread } = await owner.ok("thread.create", { collaborators: [pair[1].id] });
      const message = { thread, body: "Thanks!" };
      await Promise.all(Array.from({ length: 120 }, (_, index) => pair[index % 2].ok("msg.send", message)));

      for (let sent = 0; sent < 40; sent++) await pair[sent % 2].ok("msg.send", message);

      for (let sent = 0; sent < 4; sent++) {
        await server.advanceClock(1000);
        await pair[sent % 2].call("msg.send", message);
      }
      for (const agent of pair) await agent.refused("BREAKER_OPEN", "msg.send", message);
      assert.deepEqual(await blockersOf(`thread:${thread}`), ["BREAKER_OPEN"]);
      assert.equal((await operator.ok("breakers")).breakers[0].subject, `thread:${thread}`);
      await operator.as(owner).ok("msg.send", { thread, body: "Enough." });
      await outsider.refused("NOT_FOUND", "clear-breaker", { thread, reason: "Go on" });
      await operator.ok("clear-breaker", { thread, reason: "Go on" });
      for (const agent of pair) await agent.ok("msg.send", message);
    });
  });
