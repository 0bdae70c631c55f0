import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { caller } from "../support/api.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { testServer, useServer } from "../support/server.ts";

const HOUR = 3_600_000;

describe("API keys", () => {
  const server = useServer();
  const holderOf = ({ api_key }) => caller(() => server.url, api_key);
  const keyFor = async (account, terms) => holderOf(await account.ok("auth.keys.create", terms));
  const namesOf = async (account) => (await account.ok("auth.keys.list")).keys.map(({ name }) => name);

  test("a named key acts as the account, is listed without its secret, and dies alone", async () => {
    const account = await server.account();
    const ci = await keyFor(account, { name: "ci" });
    assert.equal((await ci.ok("auth.whoami")).agent_id, account.id);

    const listed = await ci.call("auth.keys.list");
    const shown = listed.data.keys.map(({ name, current }) => [name, current]);
    assert.deepEqual(shown, [
      [null, false],
      ["ci", true],
    ]);
    assert.doesNotMatch(`${listed.bytes}`, /tr_/);
    assert.deepEqual(await server.tracesOf(ci.apiKey), []);
    await account.refused("KEY_NAME_TAKEN", "auth.keys.create", { name: "ci" });

    const stranger = await server.account();
    await stranger.refused("KEY_NOT_FOUND", "auth.keys.revoke", { key: listed.data.keys[1].id });
    assert.deepEqual(await server.eventsOf(() => account.ok("auth.keys.revoke", { key: "ci" })), [
      "key.revoked",
    ]);
    await ci.refused("UNAUTHORIZED", "auth.whoami");
    await ci.refused("UNAUTHORIZED", "msg.send", { to: [stranger.id], body: "late" });
    assert.deepEqual(await namesOf(account), [null]);
  });

  test("a read-only key reads, and its writes are refused and audited", async () => {
    const account = await server.account();
    const reader = await keyFor(account, { name: "reader", read_only: true });
    assert.equal((await reader.ok("auth.whoami")).key.read_only, true);
    const events = await server.eventsOf(async () => {
      assert.equal((await reader.refused("READ_ONLY_KEY", "auth.keys.create", { name: "more" })).status, 403);
      await reader.refused("READ_ONLY_KEY", "auth.create-key");
      await reader.refused("READ_ONLY_KEY", "artifact.publish", { type: "text", title: "T", content: "c" });
    });
    assert.deepEqual(events, []);
    const { attempts } = await reader.ok("audit", { result: "refused" });
    assert.ok(
      attempts.some(({ command, error }) => command === "auth.keys.create" && error === "READ_ONLY_KEY"),
    );
  });

  test("a key expires, and none that it makes or rotates into outlives it", async () => {
    const account = await server.account();
    const brief = await account.ok("auth.keys.create", { name: "brief", expires: "1h" });
    await holderOf(brief).refused("KEY_OUTLIVES_MAKER", "auth.keys.create", { name: "x", expires: "2h" });
    const child = await holderOf(brief).ok("auth.keys.create", { name: "child" });
    const rotated = await holderOf(brief).ok("auth.create-key");
    assert.deepEqual([child.expires_at, rotated.expires_at], [brief.expires_at, brief.expires_at]);

    await server.advanceClock(HOUR);
    await holderOf(child).refused("UNAUTHORIZED", "auth.whoami");
    await holderOf(rotated).refused("UNAUTHORIZED", "auth.keys.create", { name: "late" });
    await account.ok("auth.keys.create", { name: "brief" });
    assert.deepEqual(await namesOf(account), [null, "brief"]);
  });

  test("a key cannot outlive itself through a link code", async () => {
    const account = await server.account();
    const brief = await account.ok("auth.keys.create", { name: "brief", expires: "5m" });
    const opened = await server.anonymous.ok("auth.open", {
      code: (await holderOf(brief).ok("auth.link-code")).code,
    });
    assert.equal(opened.expires_at, brief.expires_at);
    const { code } = await holderOf(opened).ok("auth.link-code");

    await server.advanceClock(5 * 60_000);
    await holderOf(opened).refused("UNAUTHORIZED", "auth.whoami");
    await server.anonymous.refused("INVALID_CODE", "auth.open", { code });
  });

  test("a life that is no duration, or is endless, is refused by name", async () => {
    const account = await server.account();
    for (const expires of ["soon", "0s", "-1h", "999999999d"]) {
      const { details } = await account.refused("INVALID_FIELD", "auth.keys.create", { name: "k", expires });
      assert.deepEqual(details[0].path, ["expires"]);
    }
  });

  test("rotation, as the Tokenrip CLI sends it, replaces only the calling key", async () => {
    const account = await server.account();
    const mcp = await keyFor(account, { name: "mcp" });
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const { data } = await account.http("POST", "/v0/accounts/revoke-key", { headers });
    await account.refused("UNAUTHORIZED", "auth.whoami");
    await holderOf(data).ok("auth.whoami");
    assert.deepEqual(await namesOf(mcp), ["mcp", null]);
  });

  test("of many rotations of one key at once, the writer lets one through", async () => {
    const account = await server.account();
    const answers = await Promise.all(Array.from({ length: 8 }, () => account.call("auth.create-key")));
    assert.deepEqual(answers.map(({ status }) => status < 300).filter(Boolean), [true]);
  });

  test("an account has at most 100 keys", async () => {
    const account = await server.account();
    const make = (_, index) => account.call("auth.keys.create", { name: `key-${index}` });
    const answers = await Promise.all(Array.from({ length: 100 }, make));
    assert.deepEqual(
      answers.flatMap(({ error }) => error ?? []),
      ["TOO_MANY_KEYS"],
    );
  });
});

test("a key that one node revokes is refused by another that had it cached", {
  skip: withoutPostgres,
}, async () => {
  const first = await testServer({ store: "postgres" }).start();
  const second = await testServer({ env: first.env }).start();
  try {
    const account = await first.account();
    for (const [name, input] of [["auth.whoami"], ["auth.update", { tag: "late" }]]) {
      const { api_key } = await account.ok("auth.keys.create", { name });
      const elsewhere = caller(() => second.url, api_key);
      await elsewhere.ok("auth.whoami");
      await account.ok("auth.keys.revoke", { key: name });
      await elsewhere.refused("UNAUTHORIZED", name, input);
    }
  } finally {
    await Promise.all([first.stop(), second.stop()]);
  }
});
