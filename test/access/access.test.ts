import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { AMONG_STRANGERS } from "../support/link.ts";
import { useServer } from "../support/server.ts";
import { assemble } from "./cast.ts";
import { ALLOWED, withKeys } from "./outcomes.ts";
import { upstream } from "./rows/connection.ts";
import { entries, reachable, rowsOf } from "./table.ts";

describe("the access table", () => {
  const server = useServer({ env: { ...AMONG_STRANGERS, RIPLOG_EGRESS_ALLOW: upstream.host } });
  let cast;
  before(async () => {
    cast = await assemble(server);
  });

  it("has one entry for each operation, and no other", () => {
    const unlisted = reachable.filter((operation) => rowsOf(operation).length === 0).map(({ name }) => name);
    assert.deepEqual(unlisted, [], `Add a row in test/access/rows for ${unlisted.join(", ")}`);
    assert.equal(entries.length, reachable.length);
  });

  /** On a slow machine an earlier scene's lease runs out meanwhile, which is no caller's doing. */
  const eventsSince = (position) =>
    server.sql(`select commit -> 'events' from commits
      where position > ${position} and commit ->> 'actor' <> 'daemon' and json_array_length(commit -> 'events') > 0`);

  async function attempt(name, { outcome = () => "ok", endsKey }, role, { input, mark }) {
    const by = (endsKey && (await cast.withSpareKey(role))) || cast.as(role, input);
    const answer = await by.call(name, input);
    const seen = `${answer.bytes}`.includes(mark);
    if (answer.status < 300) return outcome({ data: answer.data, seen });
    assert.ok(!seen, `Refusing ${role} gave away what was hidden: ${answer.message}`);
    return answer.error;
  }

  async function check({ name, kind }, row) {
    const expected = withKeys(row.expect, kind);
    const roles = Object.keys(expected);
    const writers = kind === "write" ? roles.filter((role) => ALLOWED.includes(expected[role])) : [];
    const actual = {};

    // Those who can change nothing share a scene. Each of the others gets their own.
    const scene = await cast.stage(row.given);
    const { position } = server;
    for (const role of roles.filter((each) => !writers.includes(each)))
      actual[role] = await attempt(name, row, role, scene);
    const events = await eventsSince(position);
    for (const role of writers)
      actual[role] = await attempt(name, row, role, await cast.stage(row.given, role));
    assert.deepEqual(actual, expected);
    assert.deepEqual(events, []);
  }

  for (const operation of reachable) {
    for (const row of rowsOf(operation)) {
      it([operation.name, row.when].filter(Boolean).join(", "), () => check(operation, row));
    }
  }
});
