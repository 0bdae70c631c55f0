import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import fc from "fast-check";
import { admit } from "../access/cast.ts";
import { startUpstream } from "../connection/upstream.ts";
import { caller } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { KINDS } from "./actions.ts";

const upstream = await startUpstream();

describe("explain", () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: upstream.host } });
  let cast;

  before(async () => {
    const [owner, member, stranger] = [
      await server.account(),
      await server.account(),
      await server.account(),
    ];
    const { slug: team } = await owner.ok("team.create", { slug: "crew" });
    await admit(owner, team, member);
    const { api_key } = await owner.ok("auth.keys.create", { name: "reader", read_only: true });
    cast = { owner, member, stranger, team, upstream, reader: caller(() => server.url, api_key) };
  });

  /** Asks, acts, and holds the one against the other. Answers how the action went. */
  async function agree(who, subject, action, input, usual) {
    const head = server.position;
    const told = await who.call("explain", { subject, action: usual ? undefined : action });
    assert.equal(server.position, head);
    const done = await who.call(action, input);
    const about = `${action}: explain says ${JSON.stringify(told.data?.blockers ?? told.error)}, and it gives ${done.error} ${done.message}`;
    if (!told.ok) {
      // Of what is hidden it tells nothing at all.
      assert.ok(told.status === 404 && !done.ok, about);
      return "hidden";
    }
    assert.equal(told.data.action, action);
    const first = told.data.checks.find(({ ok }) => !ok);
    assert.equal(first?.code, done.error, about);
    assert.equal(told.data.blockers[0], done.message, about);
    return done.error ?? "ok";
  }

  for (const [kind, { make, actions, events }] of Object.entries(KINDS)) {
    it(`has no blocker exactly when an action on the ${kind} succeeds, and else its error comes first`, async () => {
      const names = Object.keys(actions);
      const outcomes = new Set();
      const step = fc.record({
        who: fc.constantFrom("maker", "maker", "maker", "member", "member", "stranger", "reader"),
        action: fc.constantFrom(names[0], names[0], ...names),
        event: fc.nat(7),
      });
      const property = fc.asyncProperty(
        fc.nat(11),
        fc.array(step, { minLength: 12, maxLength: 12 }),
        async (n, steps) => {
          const made = await make(cast, n, server);
          const accounts = { maker: cast.owner, ...cast, ...made };
          for (const { who, action, event } of steps) {
            await events[event]?.(made, cast);
            const input = actions[action](made, cast);
            outcomes.add(
              await agree(accounts[who], `${kind}:${made.id}`, action, input, action === names[0]),
            );
          }
          // A minute passes, so that no refusal is only counted.
          await server.advanceClock(60_000);
        },
      );
      await fc.assert(property, { seed: 7447, numRuns: 6, endOnFailure: true });
      assert.ok(outcomes.has("ok") && outcomes.has("hidden") && outcomes.size > 2, `${[...outcomes]}`);
    });
  }
});
