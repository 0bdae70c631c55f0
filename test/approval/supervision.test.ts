import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { newOperator, PASSWORD } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { atTerminal, noTerminal } from "../support/terminal.ts";
import { describeBreaker } from "./breaker.ts";
import { describePolicy } from "./policy.ts";
import { describeProposals } from "./proposals.ts";
import { DAY_MS, scene, upstream } from "./scene.ts";

describe("supervision", () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: upstream.host } });
  /** The outsider is an operator too, but of other accounts. */
  const people = {};
  before(async () => {
    [people.operator, people.outsider] = await Promise.all([newOperator(server), newOperator(server)]);
  });

  describePolicy(server, people);
  describeProposals(server, people);
  describeBreaker(server, people);

  it("shows in status a mount that has never run, and its drift until it is rebaselined", async () => {
    const { owner, mount, slug, propose } = await scene(server, people.operator);
    const statusBy = async (who) => (await who.ok("status")).mounts.find(({ id }) => id === mount);
    const { log, projections, nats } = await owner.ok("status");
    assert.deepEqual([log.head, projections.lag, nats], [server.position, 0, null]);
    assert.equal((await statusBy(owner)).last_run, null);
    assert.equal(await statusBy(people.outsider), undefined);

    await propose();
    const { run_id } = await owner.ok("agent.load", { mount });
    const { manifest } = await owner.ok("agent.show", { agent: slug });
    await owner.ok("agent.publish", { manifest: { ...manifest, display: { displayName: "Newer" } } });
    const seen = await statusBy(people.operator);
    assert.deepEqual(
      [seen.last_run.run_id, seen.pending_proposals, seen.drifted, seen.baseline_version, seen.agent_version],
      [run_id, 1, true, 1, 2],
    );
    await owner.ok("rebaseline", { mount, reason: "Only its name changed" });
    assert.equal((await statusBy(owner)).drifted, false);
    assert.equal((await owner.ok("audit", { limit: 1 })).attempts[0].reason, "Only its name changed");
  });

  it("exits 3 on an open breaker, and takes a decision only as it is typed", {
    skip: noTerminal,
  }, async () => {
    const { operator } = people;
    const { owner, mount, propose } = await scene(server, operator);
    const proposal = await propose({ body: "Ada\u009b2J\u202e\u200b" });
    const [agent, person] = [user(server), user(server)];
    const env = { TOKENRIP_API_KEY: owner.apiKey };
    await operator.ok("open-breaker", { mount, reason: "Stop" });
    assert.equal((await agent.rip(`agent load --mount ${mount}`, { env })).code, 3);

    const decide = `approval decide ${proposal} --expected-revision 1`;
    const screen = await atTerminal(
      person,
      `rip auth login --operator --name ${operator.name} && rip clear-breaker ${mount} --reason Fine &&
        ! rip ${decide} && rip ${decide}`,
      [PASSWORD, PASSWORD, PASSWORD, PASSWORD],
      { "decline: ": ["y", "approve"] },
    );
    assert.match(screen, /Ada\\u009b2J\\u202e\\u200b.*still pending.*is approved. Outcome: succeeded/s);
    assert.doesNotMatch(screen, /[\u009b\u202e\u200b]/);
    await person.refused("TERMINAL_REQUIRED", decide);
    assert.equal(upstream.seen.length, 1);
  });

  // Last, because the operators' logins do not outlast it.
  it("starts a day's budget anew after a day, and closes a proposal after a week", async () => {
    const { owner, mount, call, propose } = await scene(server, people.operator);
    const proposal = await propose();
    await owner.ok("policy.set", { mount, effects_per_day: 1 });
    await owner.ok("connection.call", call);
    await server.advanceClock(DAY_MS);
    await owner.ok("connection.call", call);
    assert.equal((await owner.ok("candidates")).proposals.length, 1);

    await server.advanceClock(6 * DAY_MS);
    const { status, revision } = await owner.ok("approval.wait", { proposal });
    assert.deepEqual([status, revision], ["expired", 2]);
    await owner.refused("PROPOSAL_CLOSED", "clear-proposal", { proposal, reason: "Late" });
    assert.deepEqual((await owner.ok("candidates")).proposals, []);
  });
});
