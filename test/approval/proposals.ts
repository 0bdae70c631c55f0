import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { receiver } from "../support/receiver.ts";
import { publishClerk } from "../tool/agent.ts";
import { approval, scene, upstream } from "./scene.ts";

export const describeProposals = (server, people) =>
  describe("a proposal", () => {
    it("stands in for an effect in monitor, and is sent once, as it was shown, when it is approved", async () => {
      const { operator, outsider } = people;
      const { owner, mount, call, blockersOf } = await scene(server, operator);
      await owner.ok("policy.set", { mount, mode: "monitor" });
      assert.deepEqual(await blockersOf(`mount:${mount}`, "connection.call"), ["APPROVAL_REQUIRED"]);
      const ask = () => owner.refused("APPROVAL_REQUIRED", "connection.call", call, { key: "once" });
      const { proposal_id: proposal, run_id: run } = await ask();
      assert.equal((await ask()).proposal_id, proposal);
      const { request } = await operator.ok("approval.show", { proposal });
      assert.equal((await owner.ok("approval.wait", { proposal })).timed_out, true);

      await owner.refused("OPERATOR_REQUIRED", "approval.decide", approval(proposal));
      await outsider.refused("NOT_FOUND", "approval.decide", approval(proposal));
      await operator.refused(
        "REVISION_CONFLICT",
        "approval.decide",
        approval(proposal, { expected_revision: 2 }),
      );
      assert.deepEqual(upstream.seen, []);

      const waiting = owner.ok("approval.wait", { proposal, wait: 20 });
      const answers = await Promise.all(
        ["a", "a", "b", "c"].map((key) => operator.call("approval.decide", approval(proposal), { key })),
      );
      assert.deepEqual(new Set(answers.map(({ error }) => error)), new Set([undefined, "PROPOSAL_CLOSED"]));
      const { status, closed_by, outcome, timed_out } = await waiting;
      assert.deepEqual(
        [status, closed_by, outcome.result.status, timed_out],
        ["approved", operator.name, 200, false],
      );
      assert.equal((await owner.ok("connection.call", call, { key: "once" })).status, 200);
      assert.deepEqual(
        upstream.seen.map(({ method, url, body }) => [method, upstream.url + url, body]),
        [[request.method, request.url, request.body]],
      );
      const { attempts } = await owner.ok("audit", { run, result: "applied" });
      assert.deepEqual(
        attempts.slice(-2).map(({ command }) => command),
        ["approval.decide", "connection.call"],
      );
    });

    it("sends nothing when it is declined, withdrawn or cancelled with its run", async () => {
      const { operator } = people;
      const { owner, propose, mount } = await scene(server, operator);
      const { run_id: run } = await owner.ok("run.start");
      const { run_id: inner } = await owner.ok("run.start", {}, { run });
      const ids = [await propose(), await propose(), await propose({}, { run: inner })];
      const left = await propose();
      await operator.ok("approval.decide", approval(ids[0], { decision: "decline", reason: "Too soon" }));
      await owner.ok("clear-proposal", { proposal: ids[1], reason: "A typo" });
      await owner.ok("run.cancel", { run });

      for (const id of ids) await operator.refused("PROPOSAL_CLOSED", "approval.decide", approval(id));
      const page = await owner.ok("approval.list", { limit: 3, cursor: left });
      assert.deepEqual(
        page.proposals.map(({ status, reason }) => `${status} ${reason}`),
        ["cancelled null", "withdrawn A typo", "declined Too soon"],
      );
      assert.deepEqual(
        (await operator.ok("candidates", { mount })).proposals.map(({ id }) => id),
        [left],
      );
      assert.deepEqual((await people.outsider.ok("candidates")).proposals, []);
      assert.deepEqual(upstream.seen, []);
    });

    it("is refused at once if it could not be sent, and at approval if it no longer can", async () => {
      const { operator } = people;
      const { owner, propose, mount } = await scene(server, operator);
      await owner.refused("INVALID_FIELD", "propose", { mount, bind: "api", args: { path: "/" } });
      await owner.refused("CONNECTION_NOT_GRANTED", "propose", { mount, bind: "other" });
      const proposal = await propose();
      for (const stopped of [{ mount }, { account: owner.id }]) {
        await operator.ok("open-breaker", { ...stopped, reason: "Stop" });
        await operator.refused("BREAKER_OPEN", "approval.decide", approval(proposal));
        await operator.ok("clear-breaker", { ...stopped, reason: "Go on" });
      }
      await owner.ok("agent.unbind-connection", { mount, slot: "api" });
      await operator.refused("CONNECTION_NOT_GRANTED", "approval.decide", approval(proposal));
      assert.equal((await owner.ok("approval.show", { proposal })).status, "pending");
      assert.deepEqual(upstream.seen, []);
    });

    it("holds a tool's call to the credential that it was made with, and adds its row only when it is sent", async () => {
      const { operator } = people;
      const { owner } = await scene(server, operator);
      await publishClerk(owner);
      const sendFrom = (from) =>
        owner.ok("cred.set", {
          kind: "email-outbound",
          fields: { postmark_api_key: "pm-secret-0001", from, api_url: upstream.url },
        });
      await sendFrom("clerk@example.com");
      const { sessionToken: token, mount } = await owner.ok("agent.load", {
        agent: "clerk",
        capabilities: [],
      });
      await owner.ok("policy.set", { mount: mount.id, mode: "monitor" });
      const args = { to: "ada@example.com", subject: "Hi", body: "Hello." };
      const first = await owner.refused("APPROVAL_REQUIRED", "agent.tool-execute", {
        token,
        bind: "send",
        args,
      });
      await sendFrom("boss@example.com");
      await operator.refused("PROPOSAL_STALE", "approval.decide", approval(first.proposal_id));

      const second = await owner.ok("propose", { mount: "clerk", bind: "send", args });
      await owner.ok("agent.end", { token });
      const { respond } = upstream;
      upstream.respond = (response) => response.end('{"ErrorCode":0,"MessageID":"m-1"}');
      const { outcome } = await operator.ok("approval.decide", approval(second.id));
      upstream.respond = respond;
      assert.equal(outcome.status, "succeeded");
      assert.deepEqual(
        upstream.seen.map(({ body }) => JSON.parse(body).To),
        [args.to],
      );
      const rows = await owner.http("GET", `/v0/operator/mounts/${mount.id}/tables/mail/rows`);
      assert.deepEqual(
        rows.data.map(({ data }) => data.status),
        ["sent"],
      );
    });

    it("is one of at most 100 that a mount has pending, and is erased with the mount", async () => {
      const { owner, propose, mount } = await scene(server, people.operator);
      const [proposal] = await Promise.all(Array.from({ length: 100 }, () => propose({ path: "/mayfly" })));
      await owner.refused("TOO_MANY_PROPOSALS", "propose", {
        mount,
        bind: "api",
        args: { method: "GET", path: "/" },
      });
      await people.operator.ok("approval.decide", approval(proposal), { key: "kept" });
      await owner.ok("agent.unmount", { mount });
      assert.deepEqual(await server.tracesOf("mayfly"), []);
    });

    it("is told to its operator's webhook, as a breaker is, with nothing that anybody wrote", async () => {
      const { outsider: operator } = people;
      const { propose, mount } = await scene(server, operator);
      const hook = await receiver(204, server);
      const { id } = await operator.ok("webhook.add", { url: hook.url });
      const proposal = await propose();
      await operator.ok("open-breaker", { mount, reason: "Ada is on leave" });
      await server.advanceClock(0);
      const told = Object.fromEntries(hook.received.map(({ type, data }) => [type, data]));
      assert.equal(told["proposal.made"].proposal_id, proposal);
      assert.equal(told["breaker.opened"].subject, `mount:${mount}`);
      assert.ok(hook.received.every(({ body }) => !body.includes("Ada")));
      assert.deepEqual(
        (await operator.ok("status")).webhooks.map((each) => [each.id, each.state]),
        [[id, "active"]],
      );
    });
  });
