import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { before, beforeEach, describe, it } from "node:test";
import { SEND_MS } from "../../commands/effect/kind.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { mountWithSlot, startUpstream } from "./upstream.ts";

const [upstream, closed] = [await startUpstream(), await startUpstream()];
const SECRET = 'sk-Live/9+x"y\\z &0123456789';

describe("connections", () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: `${upstream.host},${closed.host}` } });
  let owner;
  let count = 0;
  before(async () => {
    owner = await server.account();
  });
  beforeEach(() => {
    upstream.seen = [];
    upstream.respond = (response) => response.end('{"fine":true}');
  });

  const draft = (fields) => ({
    name: `api-${++count}`,
    baseUrl: `${upstream.url}/base/`,
    authType: "bearer",
    secret: SECRET,
    ...fields,
  });
  async function lent(fields = {}) {
    const { id, name } = await owner.ok("connection.create", draft(fields));
    const mount = await mountWithSlot(owner, name, { connectionBindings: { api: name } });
    return { id, name, mount, call: { mount, connection: name, method: "GET", path: "/v1/x" } };
  }
  const held = () =>
    new Promise((arrived) => {
      upstream.respond = arrived;
    });
  const sealedOf = async (id) =>
    (await server.sql(`select sealed from connection_secrets where id = '${id}'`))[0].sealed;

  it("sends the secret in each of four ways, which a caller cannot override", async () => {
    const own = {
      headers: { Authorization: "mine", "X-Version": "0", Accept: "text/csv" },
      query: { api_key: "mine", page: 2 },
    };
    const defaults = {
      defaultHeaders: { "X-Version": "7" },
      defaultQuery: { page: "1", lang: "en" },
      secret: "user:pass",
    };
    for (const authType of ["bearer", "header", "basic", "query"]) {
      const { call } = await lent({
        ...defaults,
        authType,
        authHeaderName: authType === "header" ? "X-Key" : undefined,
      });
      assert.deepEqual((await owner.ok("connection.call", { ...call, ...own })).body, { fine: true });
    }
    const [bearer, header, basic, query] = upstream.seen;
    assert.deepEqual(
      [
        bearer.headers.authorization,
        header.headers["x-key"],
        header.headers.authorization,
        basic.headers.authorization,
      ],
      ["Bearer user:pass", "user:pass", undefined, "Basic dXNlcjpwYXNz"],
    );
    assert.deepEqual(
      [query.url, query.headers["x-version"], query.headers.accept],
      ["/base/v1/x?lang=en&page=2&api_key=user%3Apass", "7", "text/csv"],
    );
  });

  it("matches the path that it will send, and follows no redirect", async () => {
    const { call } = await lent({ allowedPaths: ["/v1/*"] });
    for (const path of ["/admin", "/v1/../admin", "/v1/%2e%2E/admin"])
      await owner.refused("PATH_NOT_ALLOWED", "connection.call", { ...call, path });
    for (const path of ["/v1/..%2fadmin", "/v1/%252e%252e/x", "/v1/..;/x", "/v1\\..\\x"])
      await owner.refused("INVALID_FIELD", "connection.call", { ...call, path });
    upstream.respond = (response) => response.writeHead(302, { location: "/base/admin" }).end();
    assert.equal((await owner.ok("connection.call", { ...call, path: "/../%761/a/./b?q=1" })).status, 302);
    assert.deepEqual(
      upstream.seen.map(({ url }) => url),
      ["/base/v1/a/b?q=1"],
    );
  });

  it("keeps an echoed secret out of the answer and the store", async () => {
    const { call } = await lent();
    const echoes = [
      SECRET,
      encodeURIComponent(SECRET),
      `${new URLSearchParams({ k: SECRET })}`,
      JSON.stringify(SECRET).replace("/", "\\/").replace("&", "\\u0026"),
    ];
    for (const lead of ["", "a", "Bearer  "])
      echoes.push(btoa(`${lead}${SECRET}!`), Buffer.from(lead + SECRET).toString("base64url"));
    upstream.respond = (response) =>
      response.writeHead(401, { "x-echo": SECRET }).end(JSON.stringify(echoes));
    const { headers, body } = await owner.ok("connection.call", call);
    assert.equal(body.length, echoes.length);
    for (const echo of [headers["x-echo"], ...body]) assert.match(echo, /^.{0,12}\[redacted\].{0,5}$/);
    assert.deepEqual(await server.tracesOf("sk-Live"), []);
  });

  it("gives back whole what is not plain JSON, and refuses what it cannot check", async () => {
    const { call } = await lent();
    for (const [sent, body] of [['{"id":9007199254740993}'], ["a\0€"], [Buffer.from([255, 0]), "/wA="]]) {
      upstream.respond = (response) => response.end(sent);
      assert.equal((await owner.ok("connection.call", call)).body, body ?? sent);
    }
    upstream.respond = (response) => response.end(Buffer.alloc(5 * 1024 * 1024 + 1));
    await owner.refused("RESPONSE_UNUSABLE", "connection.call", call);
  });

  it("sends once for a key, whose retry waits for the first outcome", async () => {
    const { call } = await lent();
    const arrival = held();
    const events = await server.eventsOf(async () => {
      const calls = [1, 2, 3].map(() => owner.ok("connection.call", call, { key: "once" }));
      (await arrival).end("done");
      assert.deepEqual(
        (await Promise.all(calls)).map(({ body }) => body),
        ["done", "done", "done"],
      );
    });
    await server.admin.ok("projections.rebuild");
    assert.deepEqual(events, ["connection.used", "effect.started", "effect.succeeded"]);
    assert.equal(upstream.seen.length, 1);
  });

  it("never sends again what is unknown, by a broken line or a lease that ran out", async () => {
    const { call } = await lent();
    upstream.respond = (response) => response.destroy();
    await owner.refused("EFFECT_UNKNOWN", "connection.call", call, { key: "broken" });
    const arrival = held();
    const slow = owner.refused("EFFECT_UNKNOWN", "connection.call", call, { key: "slow" });
    const response = await arrival;
    assert.ok((await server.eventsOf(() => server.advanceClock(61_000))).includes("effect.unknown"));
    response.end("late");
    await slow;
    for (const key of ["broken", "slow"])
      await owner.refused("EFFECT_UNKNOWN", "connection.call", call, { key });
    assert.equal(upstream.seen.length, 2);
  });

  it("tells a retry that has waited too long to ask again, and calls a time-out unknown", async (t) => {
    const { call } = await lent();
    const timers = t.mock.method(globalThis, "setTimeout");
    const arrival = held();
    const first = owner.refused("EFFECT_UNKNOWN", "connection.call", call, { key: "silent" });
    await arrival;
    let now = performance.now();
    const racing = t.mock.method(performance, "now", () => (now += SEND_MS / 2));
    await owner.refused("EFFECT_IN_FLIGHT", "connection.call", call, { key: "silent" });
    racing.mock.restore();
    const [timeOut] = timers.mock.calls.find((each) => each.arguments[1] === SEND_MS).arguments;
    timeOut();
    assert.match((await first).message, /did not answer in time/);
    assert.equal(upstream.seen.length, 1);
  });

  it("holds its limits, and checks the address again, after a restart", async () => {
    const { call, name } = await lent({ rateLimitPerMin: 2, dailyQuota: 3 });
    const answers = await Promise.all([1, 2, 3].map(() => owner.call("connection.call", call)));
    assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 200, 429]);
    const [down, blocked] = [await lent({ baseUrl: closed.url }), await lent({ baseUrl: closed.url })];
    closed.server.close();
    await owner.refused("UPSTREAM_UNREACHABLE", "connection.call", down.call);
    await server.stop();
    server.env.RIPLOG_EGRESS_ALLOW = upstream.host;
    await server.start();
    await owner.refused("EGRESS_BLOCKED", "connection.call", blocked.call);
    await owner.refused("EGRESS_BLOCKED", "connection.create", draft({ baseUrl: closed.url }));
    const { message } = await owner.refused("CONNECTION_RATE_LIMITED", "connection.call", call);
    assert.deepEqual((await owner.ok("explain", { subject: `connection:${name}` })).blockers, [message]);
    await server.advanceClock(60_000);
    await owner.ok("connection.call", call);
    await owner.refused("CONNECTION_QUOTA_EXCEEDED", "connection.call", call);
    await server.advanceClock(86_400_000);
    await owner.ok("connection.call", call);
  });

  it("erases old secrets, and hands no grant to a later connection of the same name", async () => {
    const { id, name, mount, call } = await lent();
    await owner.refused("CONNECTION_NAME_TAKEN", "connection.create", draft({ name }));
    assert.deepEqual((await owner.ok("agent.load", { agent: name })).connectionBindings, [
      { name: "api", connection: name, purpose: "Leads" },
    ]);
    const first = await sealedOf(id);
    await owner.ok("connection.rotate-secret", { connection: id, secret: "second-secret" });
    await owner.ok("connection.call", { ...call, method: "POST", body: { note: "unmountme" } });
    assert.equal(upstream.seen[0].headers.authorization, "Bearer second-secret");
    const second = await sealedOf(id);
    await owner.ok("connection.disable", { connection: name });
    const third = await sealedOf((await owner.ok("connection.create", draft({ name }))).id);
    await owner.refused("CONNECTION_DISABLED", "connection.call", call);
    await owner.ok("connection.rm", { connection: id });
    await owner.refused("CONNECTION_NOT_GRANTED", "connection.call", call);
    assert.equal(
      (await owner.ok("agent.load", { agent: name })).unboundConnectionBindings[0].reason,
      "connection-deleted",
    );
    await owner.ok("connection.rm", { connection: name });
    await owner.refused("UNKNOWN_CONNECTION", "agent.mount-grants", { mount, grantedConnections: [name] });
    await owner.ok("agent.unmount", { mount });
    for (const gone of [first, second, third, "unmountme"]) assert.deepEqual(await server.tracesOf(gone), []);
  });

  it("seals a server credential, and erases it when it is replaced or removed", async () => {
    const sealed = [];
    for (const token of ["pm-first", "pm-second"]) {
      await owner.ok("cred.set", { kind: "mail", fields: { token } });
      sealed.push((await server.sql("select sealed from credentials"))[0].sealed);
    }
    for (const gone of ["pm-second", sealed[0]]) assert.deepEqual(await server.tracesOf(gone), []);
    await owner.ok("cred.unset", { kind: "mail" });
    assert.deepEqual(await server.tracesOf(sealed[1]), []);
  });

  it("works from the command line", async () => {
    const { rip, home } = user(server);
    const run = (words, input) => rip(words, { input, env: { TOKENRIP_API_KEY: owner.apiKey } });
    const mount = await mountWithSlot(owner, "typed");
    const create = `connection create --name typed --base-url ${upstream.url} --auth-type bearer`;
    await run(`${create} --secret-stdin --header a=b`, "piped-secret\n");
    await run(`agent mount-grants ${mount} --connections ["typed"]`);
    const called = await run(
      `connection call --mount ${mount} --connection typed --method post --path /x --body [1]`,
    );
    assert.deepEqual([called.envelope.body, upstream.seen[0].body], [{ fine: true }, "[1]"]);
    assert.match(
      (await run(`agent mount-connection ${mount} api=typed`)).stdout,
      /^Mount of .*connection api /s,
    );
    assert.equal(
      (await run(`agent mount-connection ${mount} --unbind api`)).stdout,
      "Emptied the slot api.\n",
    );
    await run("cred set twitter --Consumer-Key=ck --key k");
    assert.deepEqual((await run("cred get twitter")).envelope, { consumerKey: "ck", key: "k" });
    assert.equal(statSync(`${home}/.config/tokenrip/credentials.json`).mode & 0o777, 0o600);
    assert.deepEqual((await run("cred set mail --api-key=pm --server")).envelope.data.fields, ["api_key"]);
    const refusals = {
      MISSING_SECRET: create,
      INVALID_KV: `${create} --secret s --header a`,
      INVALID_GRANTS: `agent mount-grants ${mount} --connections {}`,
      INVALID_CONNECTION_BINDING: `agent mount-connection ${mount} other=typed`,
      INVALID_CRED_ARG: "cred set twitter --token",
      CRED_NOT_FOUND: "cred get twitter --server",
    };
    for (const [code, words] of Object.entries(refusals))
      assert.equal((await run(`--json ${words}`)).envelope.error, code);
  });
});
