import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { DEVICE_GRANT } from "../../domain/oauth/flows.ts";
import { caller } from "../support/api.ts";
import { newOperator, PASSWORD } from "../support/operators.ts";
import { useServer } from "../support/server.ts";
import { visit } from "./browser.ts";

// RFC 7636, appendix B.
const VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
const HOSTILE = '"><script>alert(1)</script>';

describe("OAuth and its pages", () => {
  const server = useServer();
  const admin = { name: "admin", password: PASSWORD };
  const client = { client_id: "tokenrip-cli", redirect_uri: "http://127.0.0.1:50000/callback" };
  const authorize = (changed = {}) =>
    visit(
      `${server.url}/oauth/authorize?${new URLSearchParams({ ...client, response_type: "code", code_challenge: CHALLENGE, code_challenge_method: "S256", state: HOSTILE, ...changed })}`,
    );
  const post = async (path, body) => JSON.parse((await server.anonymous.http("POST", path, { body })).bytes);
  const ownerOf = (apiKey) => caller(() => server.url, apiKey).ok("auth.whoami");

  before(() => server.admin.ok("operator.setup", admin));

  it("refuses a bad authorization request without redirecting", async () => {
    const redirects = [
      "https://other.example/callback",
      "http://127.0.0.1:1@other.example/callback",
      "http://127.0.0.1:99999/callback",
      "",
    ];
    for (const changed of [
      ...redirects.map((redirect_uri) => ({ redirect_uri })),
      { client_id: HOSTILE },
      { code_challenge_method: "plain" },
      { code_challenge: "" },
    ]) {
      const { status, headers, text } = await authorize(changed);
      assert.deepEqual([status, headers.get("location"), /<form|<script/.test(text)], [400, null, false]);
    }
  });

  it("gives a key for a code and its verifier, once, as the Tokenrip CLI asks for it", async () => {
    const asked = await authorize();
    assert.ok(!asked.text.includes("<script"));
    assert.equal((await asked.submit("Sign in", { ...admin, password: "wrong" })).status, 403);
    const consent = await asked.submit("Sign in", admin);
    assert.match(
      consent.headers.get("content-security-policy"),
      /form-action 'self' http:\/\/127.0.0.1:50000$/,
    );
    const callback = new URL(
      (await consent.submit("Allow", { answer: "allow", alias: "laptop" })).headers.get("location"),
    );
    assert.equal(callback.searchParams.get("state"), HOSTILE);
    const request = {
      ...client,
      grant_type: "authorization_code",
      code: callback.searchParams.get("code"),
      code_verifier: VERIFIER,
    };
    for (const changed of [
      { code_verifier: "other" },
      { code_verifier: undefined },
      { client_id: "riplog-cli" },
      { redirect_uri: "http://127.0.0.1:1/callback" },
    ]) {
      assert.equal((await post("/oauth/token", { ...request, ...changed })).error, "invalid_grant");
    }
    assert.equal((await ownerOf((await post("/oauth/token", request)).access_token)).alias, "laptop");
    assert.equal((await post("/oauth/token", request)).error, "invalid_grant");
    assert.equal(
      (await post("/oauth/token", { ...request, grant_type: "password" })).error,
      "unsupported_grant_type",
    );

    const denied = await (await asked.submit("Sign in", admin)).submit("Deny", { answer: "deny" });
    assert.match(denied.headers.get("location"), /\/callback\?error=access_denied&state=/);
  });

  it("lets a device in once an operator confirms it, for an account that they supervise", async () => {
    const operator = await newOperator(server);
    const account = await operator.bind(await server.account());
    const start = () =>
      post("/oauth/device_authorization", new URLSearchParams({ client_id: "riplog-cli", scope: "any" }));
    const poll = ({ device_code }) =>
      post(
        "/oauth/token",
        new URLSearchParams({ grant_type: DEVICE_GRANT, client_id: "riplog-cli", device_code }),
      );
    const [allowed, denied, late] = [await start(), await start(), await start()];
    assert.equal((await poll(allowed)).error, "authorization_pending");
    await operator.refused("NOT_SUPERVISED", "oauth.confirm", {
      user_code: allowed.user_code,
      account: "laptop",
    });
    const consent = await (await visit(allowed.verification_uri_complete)).submit("Sign in", {
      name: operator.name,
      password: PASSWORD,
    });
    assert.match(
      (await consent.submit("Allow", { answer: "allow", account: account.id })).text,
      /<h1>Allowed/,
    );
    await operator.refused("INVALID_CODE", "oauth.confirm", { user_code: allowed.user_code });
    assert.equal((await ownerOf((await poll(allowed)).access_token)).agent_id, account.id);
    assert.equal((await poll(allowed)).error, "invalid_grant");

    await operator.ok("oauth.confirm", { user_code: denied.user_code, deny: true });
    assert.equal((await poll(denied)).error, "access_denied");
    await server.advanceClock(11 * 60_000);
    assert.equal((await poll(late)).error, "expired_token");
  });
});
