import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get } from "node:http";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { before, describe, it } from "node:test";
import { wireForm } from "../../domain/wire-form.ts";
import { serverConfig } from "../../src/settings.ts";
import { newKeypair } from "../support/api.ts";
import { eventually } from "../support/scratch.ts";
import { testServer, useServer } from "../support/server.ts";

describe("the HTTP door", () => {
  const server = useServer();
  let owner;
  before(async () => {
    owner = await server.account("owner");
    await owner.ok("artifact.publish", { type: "table", title: "Rows", alias: "rows" });
  });

  it("answers one envelope, on success and on failure", async () => {
    const fields = ({ bytes }) => Object.keys(JSON.parse(bytes)).join(" ");
    const heading = "schema_version command occurred_at";
    const write = await owner.call("run.start");
    assert.equal(fields(write), `${heading} run_id position ok data`);
    assert.match(write.run_id, /^[\da-f]{8}-[\da-f]{4}-7/);
    assert.equal(fields(await owner.call("auth.whoami")), `${heading} position ok data`);
    const refused = await owner.call("artifact.update", { artifact: "absent", content: "" });
    assert.equal(fields(refused), `${heading} run_id position ok error message fix retryable`);
  });

  it("names the field of bad input, and writes nothing", async () => {
    const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
    const rows = (row) => ["/v0/artifacts/rows/rows", `{"rows":[${row}]}`];
    const message = (fields) => ["/v0/messages", `{"to":["owner"],${fields}}`];
    const cases = [
      [...message('"body":5'), /^body must be string/],
      [...message('"body":null'), /^body must be string/],
      [...message('"intent":"inform"'), /^body is required/],
      [...message('"body":"a","bdoy":"b"'), /^bdoy is not a known field/],
      [...message('"body":"a","actor":"operator"'), /^actor is not a known field/],
      [...message('"body":"a","intent":"shout"'), /^intent must be one of propose/],
      [...message('"body":"a\\u0000"'), /^body holds a NUL/],
      [...message('"body":"\\ud83d"'), /^body holds half of a UTF-16/],
      [...message(`"body":"${"a".repeat(262_145)}"`), /^body has 262145 bytes.*RIPLOG_MAX_MESSAGE_BYTES/],
      [...rows('{"a\\u0000":"\\ud83d"}'), /^rows\[0\]\["a\\u0000"\] holds a NUL/],
      [...rows('{"n":9007199254740993}'), /^rows\[0\]\.n is 9007199254740993/],
      [...rows('{"n":[1e400]}'), /^rows\[0\]\.n\[0\] is 1e400/],
      [...rows('{"__proto__":9007199254740993}'), /9007199254740993/],
      [...rows(nested(65)), /^rows\[0\]\.a is nested deeper than the limit of 64/],
      [...rows(nested(30_000)), /nested deeper/],
      [...rows(Array(1001).fill("{}").join()), /^rows has 1001 entries.*RIPLOG_MAX_ROWS_PER_APPEND/],
      ["/v0/messages", '{"to":', /not valid JSON/],
      ["/v0/messages", "[]", /must be a JSON object/],
      ["/v0/messages", "null", /must be a JSON object/],
      ["/v0/artifacts/%E0%A4/rows", "{}", /could not be read/],
      ["/v0/artifacts/a%00/rows", '{"rows":[{}]}', /^artifact holds a NUL/],
    ];
    const from = server.position;
    for (const [path, body, expected] of cases) {
      const answer = await owner.http("POST", path, { body });
      assert.ok([400, 413].includes(answer.status), `${answer.status} for ${body.slice(0, 80)}`);
      assert.match(answer.message, expected);
    }
    const latin1 = {
      body: Buffer.from('{"body":"é"}', "latin1"),
      headers: { "content-type": "application/json" },
    };
    assert.match((await owner.http("POST", "/v0/messages", latin1)).message, /not UTF-8/);
    assert.equal(server.position, from);
    await owner.ok("table.append", { artifact: "rows", rows: [JSON.parse(nested(64))] });
  });

  it("names a bad field in a query too", async () => {
    for (const [query, field] of [
      ["limit=ten", "limit"],
      ["limit=0", "limit"],
      ["limit=1&limit=2", "limit"],
      ["since=2026-02-31", "since"],
      ["constructor=1", "constructor"],
    ]) {
      const { status, details } = await owner.http("GET", `/v0/artifacts/status?${query}`);
      assert.deepEqual([status, details[0].path], [400, [field]], query);
    }
  });

  it("takes a bodyless POST that is labelled as a form, but no form with a body", async () => {
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    assert.equal((await owner.http("POST", "/v0/runs", { headers })).ok, true);
    assert.equal(
      (await owner.http("POST", "/v0/runs", { headers, body: "label=x" })).error,
      "INVALID_REQUEST",
    );
  });

  it("answers 401 only for a missing or unknown key, and keeps maintenance for the admin", async () => {
    await server.anonymous.refused("UNAUTHORIZED", "inbox");
    const unknown = await owner.http("GET", "/v0/artifacts/rows", {
      headers: { authorization: "Bearer tr_unknown" },
    });
    assert.equal(unknown.status, 401);
    for (const name of ["log.export", "log.verify", "projections.rebuild", "projections.verify"]) {
      assert.equal((await owner.refused("ADMIN_REQUIRED", name)).status, 403);
    }
    assert.equal((await owner.http("GET", "/v0/nothing")).error, "ROUTE_NOT_FOUND");
  });

  it("cannot be driven by another site's page", async () => {
    const status = async (headers) => {
      const [response] = await once(get(`${server.url}/v0/health`, { headers }), "response");
      return response.resume().statusCode;
    };
    assert.equal(await status({ host: "rebound.example" }), 403);
    assert.equal(await status({ origin: "https://other.example" }), 403);
    assert.equal(await status({ origin: "http://127.0.0.1:1" }), 403);
    assert.equal(await status({ origin: "null" }), 403);
    assert.equal(await status({ origin: server.url }), 200);
    assert.equal(await status({ host: "localhost:7447" }), 200);
  });

  it("refuses to register a key that anyone could sign for, or a reserved alias", async () => {
    for (const public_key of ["00".repeat(32), `01${"00".repeat(31)}`, "ff".repeat(32), "abc"]) {
      await server.anonymous.refused("INVALID_FIELD", "account.create", { public_key });
    }
    for (const alias of ["me", "tokenrip", "rip1abc"]) {
      await server.anonymous.refused("INVALID_FIELD", "account.create", {
        public_key: newKeypair().publicKey,
        alias,
      });
    }
  });
});

describe("a server that is stopping", () => {
  it("finishes a download, and does not wait for its connection to be used again", async (t) => {
    const server = await testServer().start();
    const owner = await server.account();
    const { id } = await owner.ok("artifact.publish", {
      type: "file",
      title: "F",
      content: "x".repeat(300_000),
    });
    const bytes = new PassThrough();
    t.mock.method(server.engine.store.blobs, "open", async () => bytes);
    const agent = new Agent({ keepAlive: true });
    t.after(() => agent.destroy());
    bytes.write("x");
    const [response] = await once(get(`${server.url}/v0/artifacts/${id}/content`, { agent }), "response");

    let stopped = false;
    server.stop().then(() => {
      stopped = true;
    });
    await eventually(() => server.anonymous.call("health").then(() => false, Boolean), "the port to close");
    bytes.end("x".repeat(299_999));
    assert.equal((await buffer(response)).length, 300_000);
    await eventually(() => stopped, "the server to stop", 30_000);
  });
});

describe("a server that others can reach", () => {
  const server = useServer({ env: { RIPLOG_PUBLIC_URL: "https://rip.example" } });

  it("is closed to registration", async () => {
    await server.anonymous.refused("REGISTRATION_CLOSED", "account.create", {
      public_key: newKeypair().publicKey,
    });
  });

  it("is any whose address or public URL is not loopback", () => {
    const isOpen = (flags, env = {}) => serverConfig(flags, env).settings.openRegistration;
    assert.equal(isOpen({}), true);
    assert.equal(isOpen({ host: "::1", "public-url": "http://localhost:8000" }), true);
    assert.equal(isOpen({ host: "0.0.0.0" }), false);
    assert.equal(isOpen({ "public-url": "http://127.0.0.1.rip.example" }), false);
    assert.equal(isOpen({ host: "0.0.0.0" }, { RIPLOG_REGISTRATION: "open" }), true);
    assert.equal(isOpen({}, { RIPLOG_REGISTRATION: "invite" }), false);
    assert.throws(() => isOpen({}, { RIPLOG_REGISTRATION: "yes" }), /RIPLOG_REGISTRATION must be one of/);
  });
});

it("spells no request whose path a URL parser would lead to another route", () => {
  const spell = (row) => wireForm(["PUT /v0/artifacts/:artifact/rows/:row"], { artifact: "a", row }).path;
  for (const row of [".", ".."]) assert.throws(() => spell(row), /row must not be/);
  assert.equal(
    new URL(spell("../%2e%2e"), "http://localhost").pathname,
    "/v0/artifacts/a/rows/..%2F%252e%252e",
  );
});
