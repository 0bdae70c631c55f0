import assert from "node:assert/strict";
import { it } from "node:test";
import { StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { visit } from "../operator/browser.ts";
import { caller } from "../support/api.ts";
import { newOperator, PASSWORD } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { connected, overHttp } from "./client.ts";
import { INITIALIZE } from "./frames.ts";

export const CLIENT_SITE = "https://chat.example";

const NAME = "<b>Desk</b> top";

/** What a desktop program keeps while the official client signs it in. */
function provider(redirectUrl) {
  const kept = {};
  const keeping = (name) => (value) => {
    kept[name] = value;
  };
  return {
    kept,
    redirectUrl,
    clientMetadata: { client_name: NAME, redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: keeping("client"),
    tokens: () => kept.tokens,
    saveTokens: keeping("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keeping("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keeping("discovery"),
    redirectToAuthorization: keeping("page"),
  };
}

/** How a client that has no key gets in. */
export function signingIn(server) {
  /** Knows nothing but `url`. The operator lets it in as a new account. */
  async function signIn(operator, url, redirectUrl) {
    const authProvider = provider(redirectUrl);
    const transport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
    const first = transport();
    await assert.rejects(connected(first), UnauthorizedError);
    const page = await visit(authProvider.kept.page);
    const consent = await page.submit("Sign in", { name: operator.name, password: PASSWORD });
    const callback = (await consent.submit("Allow", { answer: "allow" })).headers.get("location");
    await first.finishAuth(new URL(callback).searchParams);
    return {
      consent,
      callback,
      mcp: await connected(transport()),
      tokens: authProvider.kept.tokens,
      apiKey: authProvider.kept.tokens.access_token,
    };
  }
  const register = async (body) =>
    JSON.parse((await server.anonymous.http("POST", "/oauth/register", { body })).bytes);

  it("lets a client in by discovery and PKCE, for MCP alone, until its grant is revoked from a linked CLI", async () => {
    const operator = await newOperator(server);
    const url = `${server.url.replace("127.0.0.1", "localhost")}/mcp?toolsets=all`;
    const { consent, callback, mcp, apiKey } = await signIn(operator, url, "https://desk.example/back?tab=1");
    assert.match(consent.text, /chose its own name.*https:\/\/desk\.example/);
    assert.ok(!consent.text.includes(NAME));
    assert.match(callback, /^https:\/\/desk\.example\/back\?tab=1&code=/);
    const { agent_id } = await mcp.ok("auth_whoami");
    await mcp.ok("run_start");

    await caller(() => server.url, apiKey).refused("UNAUTHORIZED", "auth.whoami");
    await mcp.refused("FORBIDDEN", "auth_keys_create", { name: "wider" });
    await mcp.refused("FORBIDDEN", "auth_link_code");

    const me = user(server);
    const linked = await me.ok(`auth link --alias ${operator.name} --password -`, { input: PASSWORD });
    assert.equal(linked.accountId, agent_id);
    const grants = (await me.ok("auth keys list")).keys.filter(({ mcp_only }) => mcp_only);
    assert.deepEqual(
      grants.map(({ name }) => name),
      [NAME],
    );
    await me.ok(`auth keys revoke ${grants[0].id}`);
    await assert.rejects(mcp.call("auth_whoami"), UnauthorizedError);
  });

  it("gives a client that asked for /mcp/readonly a key that cannot write at /mcp either", async () => {
    const signed = await signIn(await newOperator(server), `${server.url}/mcp/readonly`, "desk://auth/back");
    assert.match(signed.consent.text, /can only read/);
    assert.match(signed.consent.headers.get("content-security-policy"), /frame-ancestors 'none'$/);
    await signed.mcp.ok("inbox");
    await (await overHttp(server, signed)).refused("READ_ONLY_KEY", "run_start");
  });

  it("tells a client how long its key lasts, and sends it to sign in again after that", async (test) => {
    const { mcp, tokens } = await signIn(await newOperator(server), `${server.url}/mcp`, "desk://auth/back");
    const yearMs = 365 * 86_400_000;
    assert.equal(tokens.expires_in * 1000, yearMs);
    let skewMs = yearMs - 60_000;
    const { now } = Date;
    test.mock.method(Date, "now", () => now() + skewMs);
    await mcp.ok("auth_whoami");
    skewMs = yearMs + 60_000;
    await assert.rejects(mcp.call("auth_whoami"), UnauthorizedError);
  });

  it("lets the pages of a named site be MCP clients, and nothing more", async () => {
    const from = async (origin, route, who = server.anonymous) => {
      const [method, path] = route.split(" ");
      const body = method === "POST" ? INITIALIZE : undefined;
      const accept = "application/json, text/event-stream";
      const { status, headers } = await who.http(method, path, { body, headers: { origin, accept } });
      return [status, headers.get("access-control-allow-origin")];
    };
    const account = await server.account();
    for (const [status, route, who] of [
      [204, "OPTIONS /mcp"],
      [401, "POST /mcp"],
      [200, "POST /mcp/readonly?toolsets=all", account],
      [200, "GET /.well-known/oauth-protected-resource/mcp"],
      [200, "GET /.well-known/oauth-authorization-server"],
      [400, "POST /oauth/register"],
      [400, "POST /oauth/token"],
    ]) {
      assert.deepEqual(await from(CLIENT_SITE, route, who), [status, CLIENT_SITE], route);
      assert.deepEqual(await from(`${CLIENT_SITE}:8443`, route, who), [403, null], route);
    }
    for (const route of [
      "GET /v0/accounts/me",
      "POST /v0/accounts",
      "POST /oauth/authorize",
      "POST /oauth/cli-link",
    ])
      assert.deepEqual(await from(CLIENT_SITE, route, account), [403, null], route);
  });

  it("takes neither an operator's login, nor the store's token, nor a page of another site", async () => {
    for (const who of [server.anonymous, server.admin, await newOperator(server)]) {
      const { status, headers } = await who.http("POST", "/mcp", { body: INITIALIZE });
      const metadata = `${server.url}/.well-known/oauth-protected-resource/mcp`;
      assert.deepEqual(
        [status, headers.get("www-authenticate")],
        [401, `Bearer resource_metadata="${metadata}"`],
      );
    }
    const foreign = { body: INITIALIZE, headers: { origin: "https://other.example" } };
    assert.equal((await (await server.account()).http("POST", "/mcp", foreign)).error, "UNTRUSTED_ORIGIN");
  });

  it("registers without storing anything, and only addresses to which a code can safely go", async () => {
    const before = server.position;
    for (const uri of [
      "javascript:alert(1)",
      "http://desk.example/",
      "https://a;b/",
      "https://a.example/#x",
      "back",
    ])
      assert.equal((await register({ redirect_uris: [uri] })).error, "invalid_redirect_uri", uri);
    assert.equal((await register({})).error, "invalid_client_metadata");
    const { client_id } = await register({ redirect_uris: ["http://127.0.0.1:1/back"] });
    assert.equal(server.position, before);

    const operator = await newOperator(server);
    const asked = { client_id, redirect_uri: "http://127.0.0.1:2/back", code_challenge: "c".repeat(43) };
    await operator.ok("oauth.authorize", asked);
    const unchecked = `mcp_${Buffer.from('{"redirect_uris":["data:,"]}').toString("base64url")}`;
    for (const [code, changed] of [
      ["INVALID_CLIENT", { redirect_uri: "http://127.0.0.1:2/other" }],
      ["INVALID_CLIENT", { client_id: unchecked, redirect_uri: "data:," }],
      ["INVALID_TARGET", { resource: "https://other.example/mcp" }],
      ["INVALID_TARGET", { resource: "http://127.0.0.1:1/mcp" }],
      ["INVALID_TARGET", { resource: `${server.url}/v0` }],
    ]) {
      await operator.refused(code, "oauth.authorize", { ...asked, ...changed });
    }
    await server.anonymous.refused("INVALID_CLIENT", "oauth.device", { client_id });
  });
}
