import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { oauth1 } from "../../domain/tool/oauth1.ts";
import { user } from "../support/rip.ts";
import { clerk } from "./agent.ts";
import { implOf, useClerks } from "./scene.ts";
import { hangUp, reply, standIn } from "./stand-ins.ts";

const [service, unlisted] = await Promise.all([standIn(), standIn()]);

// Each names a stand-in, so that no test can fall back on a real service's address.
const POSTMARK = { postmark_api_key: "pm-secret-0001", from: "clerk@example.com", api_url: service.url };
const X = {
  consumer_key: "ck-1",
  consumer_secret: "cs-1",
  access_token: "at-1",
  access_secret: "as-1",
  api_url: service.url,
};
const BROWSER = { type: "browser-auth", origin: "https://x.com" };
const LETTER = { to: "ada@example.com", subject: "Grüße", body: "Hello.\n.\nBye." };

describe("tools", () => {
  const { server, agent, author, sitting, session } = useClerks([service], [unlisted]);

  describe("the handshake", () => {
    it("answers only a probe manifest until the harness has said what it has", async () => {
      const owner = await author();
      const { data } = await owner.http("POST", "/v0/agents/clerk/sessions", { body: {} });
      assert.deepEqual(Object.keys(data), ["probeManifest"]);
      assert.deepEqual(data.probeManifest[3].candidates.at(-1), {
        impl: "twitter-browser",
        requires: [BROWSER],
      });
      assert.deepEqual(await owner.ok("agent.mounts"), []);
      await owner.refused("INVALID_CAPABILITIES", "agent.load", { agent, capabilities: {} });
      await owner.refused("INVALID_CAPABILITIES", "agent.load", { agent, capabilities: ["shell"] });
      await owner.refused("INVALID_PROBED_AT", "agent.load", { agent, capabilities: [], probedAt: "noon" });
    });

    it("believes no claim of a server credential, and inlines the runbook while a required tool is missing", async () => {
      const { owner, loaded, execute } = await session({}, [
        { type: "server-credential", kind: "email-outbound" },
      ]);
      assert.deepEqual(
        loaded.unavailableTools.map(({ bind }) => bind),
        ["send"],
      );
      assert.match(
        loaded.unavailableTools[0].setupHint,
        /rip cred set email-outbound --postmark-api-key=<value> --server/,
      );
      assert.match(loaded.brain.at(-1).content, /role="setup-runbook".*Ask for a key.&lt;\/artifact>/s);
      assert.equal((await execute("send", LETTER)).error, "TOOL_UNAVAILABLE");
      await owner.ok("cred.set", { kind: "email-outbound", fields: POSTMARK });
      const again = await owner.ok("agent.load", { agent });
      assert.deepEqual(
        [implOf(again, "send"), again.unavailableTools, again.brain.length],
        ["email-postmark", [], 1],
      );
    });

    it("keeps a probe for an hour, for one version, and until it is told `fresh`", async () => {
      const owner = await author();
      const endings = [
        () => owner.ok("agent.load", { agent, probedAt: "fresh" }),
        () => owner.ok("agent.publish", { manifest: { ...clerk(), teamContext: "ignored" } }),
        () => owner.ok("agent.load", { agent, capabilities: [], probedAt: "2020-01-01T00:00:00Z" }),
        () => server.advanceClock(3_600_000),
      ];
      for (const end of endings) {
        await sitting(owner, [BROWSER]);
        assert.equal(implOf(await owner.ok("agent.load", { agent }), "tw"), "twitter-browser");
        await end();
        assert.ok((await owner.ok("agent.load", { agent })).probeManifest);
      }
    });

    it("follows preferenceOverride, and holds each tool to its mode", async () => {
      const manifest = clerk();
      manifest.tools[3].preferenceOverride = ["twitter-browser"];
      const { execute, submit } = await sitting(await author({ twitter: X }, manifest), [BROWSER]);
      assert.equal((await execute("tw", { text: "Hi" })).error, "TOOL_MODE_REJECTS_EXECUTE");
      assert.equal((await execute("receive")).error, "TOOL_NOT_EXECUTABLE");
      assert.equal((await execute("constructor")).error, "TOOL_BINDING_NOT_FOUND");
      assert.equal((await submit("nothing", {})).error, "TOOL_BINDING_NOT_FOUND");
      assert.equal((await submit("pdf", {})).error, "TOOL_MODE_REJECTS_SUBMIT");
    });
  });

  it("notifies Slack with text that stays text, or else a webhook", async () => {
    const slack = await session({
      "notify-slack": { webhook_url: `${service.url}/services/T0/B0/slack-path-secret` },
    });
    service.will(reply(200, "ok"));
    await slack.execute("notify", { text: "<!channel> & co" });
    assert.deepEqual(service.requests[0].body, { text: "&lt;!channel&gt; &amp; co" });
    service.will(reply(429, "rate_limited slack-path-secret", { "retry-after": "1" }));
    const { message } = await slack.execute("notify", { text: "Again" });
    assert.equal(message, "Slack answered 429 (Retry-After: 1): rate_limited [redacted]");
    service.will(hangUp);
    await slack.execute("notify", { text: "Once more" });
    assert.deepEqual(
      (await slack.rows("work")).map(({ status }) => status),
      ["sent", "failed", "unknown"],
    );

    const hook = await session({ "notify-webhook": { url: service.url, token: "t0ken" } });
    service.will(reply(204, ""));
    await hook.execute("notify", { text: "<b>", data: { n: 1 } });
    const [{ headers, body }] = service.requests;
    assert.deepEqual([headers.authorization, body], ["Bearer t0ken", { text: "<b>", data: { n: 1 } }]);
    await hook.owner.ok("cred.set", { kind: "notify-webhook", fields: { url: unlisted.url } });
    assert.equal((await hook.execute("notify", { text: "Hi" })).error, "EGRESS_BLOCKED");
    assert.deepEqual(unlisted.requests, []);
  });

  it("signs as X's published example does", () => {
    const url = new URL("https://api.twitter.com/1.1/statuses/update.json?include_entities=true");
    url.searchParams.set("status", "Hello Ladies + Gentlemen, a signed OAuth request!");
    const header = oauth1(
      { method: "POST", url, nonce: "kYjzVBB8Y0ZFabxSWbWovY3uYSQ2pTgmZeNu2VS4cg", seconds: 1318622958 },
      {
        consumer_key: "xvz1evFS4wEEPTGEFPHBog",
        consumer_secret: "kAcSOqF21Fu85e7zjz7ZN2U4ZRhfV3WpwPAoE3Z7kBw",
        access_token: "370773112-GmHxMAgYyLbNEtIKZeRNFsMKPR9EyMZeS9weJAEb",
        access_secret: "LswwdoUaIvS8ltyTt5jkRh4J50vUPVVHtR2YPi5kE",
      },
    );
    assert.match(header, /oauth_signature="hCtSmYh%2BiHYCEqBWrE7C7hYmtUk%3D"/);
  });

  it("posts to X, and keeps a submitted result that has no table as an artifact", async () => {
    const { execute, submit } = await session({ twitter: X });
    service.will(reply(201, { data: { id: "1445880548472328192", text: "Hi" } }));
    assert.equal((await execute("tw", { text: "Hi", replyTo: "7" })).data.tweet_id, "1445880548472328192");
    const [{ url, headers, body }] = service.requests;
    assert.deepEqual([url, body], ["/2/tweets", { text: "Hi", reply: { in_reply_to_tweet_id: "7" } }]);
    const [nonce, seconds] = ["nonce", "timestamp"].map(
      (name) => headers.authorization.match(`${name}="(\\w+)"`)[1],
    );
    assert.equal(
      headers.authorization,
      oauth1({ method: "POST", url: new URL(url, service.url), nonce, seconds }, X),
    );
    service.will(reply(403, { type: "about:blank", title: "Forbidden", detail: "Duplicate content." }));
    assert.equal((await execute("tw", { text: "Hi" })).message, "X answered 403: Duplicate content.");

    const { data } = await submit("tw", { tweet_id: "8" });
    assert.equal((await execute("parse", { artifact: data.artifact_id })).data.text, '{"tweet_id":"8"}');
    assert.equal((await submit("tw", { text: "x".repeat(300_000) })).error, "TOOL_HAS_NO_TABLE");
  });

  it("makes a private PDF whose text reads back, and refuses by name what it cannot set", async () => {
    const { execute, rows } = await session();
    const line = "Привет, Ελλάδα: 明日の会議です 한국어 café";
    const { data } = await execute("pdf", {
      title: "Отчёт",
      content: `# Plan\n- ${line}\n${"More.\n".repeat(60)}`,
    });
    assert.equal(data.pages, 2);
    const { text } = (await execute("parse", { artifact: data.artifact_id })).data;
    assert.ok(text.replace(/\s+/g, " ").startsWith(`Отчёт Plan • ${line} More.`), text);
    const page = (await execute("parse", { artifact: data.artifact_id, offset: 1, maxChars: 3 })).data;
    assert.deepEqual([page.text, page.next_offset], ["тчё", 4]);
    assert.deepEqual((await rows("work"))[0], {
      tool: "pdf",
      status: "generated",
      artifact_id: data.artifact_id,
    });
    assert.equal(
      (await (await session()).execute("parse", { artifact: data.artifact_id })).error,
      "NOT_FOUND",
    );

    for (const [content, name] of [
      ["🧪", "U+1F9EA"],
      ["שלום", "U+05E9"],
      ["a\x1b", "U+001B"],
    ]) {
      const { error, message } = await execute("pdf", { title: "T", content });
      assert.deepEqual([error, message.includes(name)], ["UNSUPPORTED_CHARACTER", true]);
    }
  });

  it("keeps nothing of a parsed document once that is deleted", async () => {
    const { owner, execute } = await session();
    const { id } = await owner.ok("artifact.publish", { type: "text", title: "T", content: "quokka terms" });
    assert.equal((await execute("parse", { artifact: id }, { key: "read" })).data.text, "quokka terms");
    await owner.ok("artifact.delete", { artifact: id });
    assert.deepEqual(await server.tracesOf("quokka"), []);
  });

  it("works from the command line", async () => {
    const { apiKey } = await author();
    const { ok, refused } = user(server);
    const options = { env: { TOKENRIP_API_KEY: apiKey } };
    const { sessionToken } = await ok("agent load clerk --capabilities [] --probed-at fresh", options);
    const parse = `agent tool-execute ${sessionToken} parse --args`;
    assert.equal((await ok(`${parse} {"artifact":"clerk-soul"}`, options)).text, "Be exact.");
    await refused("INVALID_RECORD", `${parse} []`, options);
    const submit = `agent tool-submit ${sessionToken} reddit --payload-file - --provenance-nonce 1`;
    assert.equal((await ok(submit, { ...options, input: '{"rows":[{"title":"A"}]}' })).inserted, 1);
  });

  describe("feeds", () => {
    const lead = (n, rest) => ({ url: `https://example.com/${n}`, title: `Lead ${n}`, ...rest });

    it("take each item once, across tools and sessions, and drop unknown keys", async () => {
      const { owner, submit, rows } = await session();
      const { data } = await submit("reddit", {
        rows: [lead(1, { karma: 5 }), lead(1), lead(2, { ref: "a" })],
      });
      assert.deepEqual([data.inserted, data.duplicates], [2, 1]);
      await (await sitting(owner)).submit("upwork", {
        rows: [lead(1, { title: "Edited" }), lead(3, { ref: "a" }), lead(4)],
      });
      const bad = await submit("reddit", { rows: [lead(1), lead(5), lead(6, { score: "high" })] });
      assert.deepEqual([bad.error, bad.details[0].path], ["INVALID_VALUE", ["payload", "rows", 2, "score"]]);
      assert.equal((await submit("reddit", lead(7))).error, "INVALID_FIELD");
      assert.deepEqual(await rows("leads"), [lead(1), lead(2, { ref: "a" }), lead(4)]);
    });

    it("pass over an item that has another's uniqueKey", async () => {
      const manifest = clerk();
      manifest.workflowTables[2].uniqueKey = ["title", "score"];
      const { submit } = await sitting(await author({}, manifest));
      const twin = (number) => lead(number, { title: "Same", score: 1 });
      const counts = async (rows) => {
        const { data } = await submit("reddit", { rows });
        return [data?.inserted, data?.duplicates];
      };
      assert.deepEqual(await counts([twin(1), twin(2)]), [1, 1]);
      assert.deepEqual(await counts([twin(3), lead(4)]), [1, 1]);
    });

    it("scope a nonce to its session and its tool, and refuse it with another payload", async () => {
      const { owner, submit } = await session();
      const nonce = { provenanceNonce: "1700000000" };
      const { data } = await submit("reddit", { rows: [lead(1)] }, nonce);
      assert.deepEqual((await submit("reddit", { rows: [lead(1)] }, nonce)).data, data);
      assert.equal((await submit("reddit", { rows: [lead(2)] }, nonce)).error, "TOOL_NONCE_REUSED");
      assert.equal((await submit("upwork", { rows: [lead(2)] }, nonce)).data.inserted, 1);
      assert.equal(
        (await (await sitting(owner)).submit("reddit", { rows: [lead(3)] }, nonce)).data.inserted,
        1,
      );
      assert.equal(
        (await submit("reddit", { rows: [] }, { provenanceSource: "me" })).error,
        "INVALID_PROVENANCE",
      );
      await submit("reddit", { rows: [lead(4)] }, { provenanceSource: "system" });
      assert.equal((await owner.ok("audit", { limit: 1 })).attempts[0].actor, "cli");
    });
  });
});
