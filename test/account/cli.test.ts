import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { bech32 } from "@scure/base";
import { openIdentity, sealIdentity } from "../../cli/account/export-blob.ts";
import { accountIdOf } from "../../domain/account/id.ts";
import { caller, newKeypair } from "../support/api.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { freePort } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

const server = useServer();
const holderOf = (apiKey) => caller(() => server.url, apiKey);
const fileOf = ({ configDir }, name) => JSON.parse(readFileSync(join(configDir, name), "utf8"));

function give({ configDir }, name, value) {
  mkdirSync(configDir, { recursive: true });
  writeFileSync(join(configDir, name), JSON.stringify(value), { mode: 0o600 });
}

function newIdentity(alias?) {
  const keypair = newKeypair();
  return { accountId: accountIdOf(keypair.publicKey), ...keypair, apiKey: "tr_hosted", alias };
}

describe("local accounts", () => {
  it("answers AUTH_FAILED where no server gives a key, and keeps no account from it", async () => {
    const me = user({ url: `http://127.0.0.1:${await freePort()}` });
    await me.refused("AUTH_FAILED", "auth register");
    await me.refused("AUTH_FAILED", "auth create-key", { env: { TOKENRIP_API_KEY: "tr_any" } });
    assert.deepEqual((await me.ok("account list")).accounts, []);
  });
  it("switches, renames, rotates, logs out and recovers, and never acts as another account by itself", async () => {
    const me = user(server);
    const { accountId, apiKey } = await me.ok("account create --alias first");
    await me.ok("account create --alias second");
    const harness = await me.ok("auth keys create harness");
    await me.ok("auth update --alias renamed");
    await me.ok("--agent renamed auth create-key");
    await holderOf(apiKey).refused("UNAUTHORIZED", "auth.whoami");

    assert.equal((await me.ok("auth logout")).revoked, true);
    await me.refused("NO_API_KEY", "auth whoami");
    assert.equal((await me.ok("auth register")).accountId, accountId);
    await holderOf(harness.api_key).ok("auth.whoami");

    await me.refused("IDENTITY_NOT_FOUND", "--agent typo auth register");
    await me.ok("account use second");
    const { accounts } = await me.ok("account list");
    assert.deepEqual(
      accounts.map(({ alias, current }) => [alias, current]),
      [
        ["renamed", false],
        ["second", true],
      ],
    );
    await me.ok("account remove second");
    await me.refused("LAST_IDENTITY", "account remove renamed");
    assert.equal((await me.ok("auth whoami")).agent_id, accountId);
  });

  it("migrates a legacy identity, and brings it here without its hosted key", async () => {
    const me = user(server);
    const { accountId, publicKey, secretKey } = newIdentity();
    const agentId = bech32.encode("trip", bech32.decode(accountId).words);
    give(me, "identity.json", { agentId, publicKey, secretKey });
    give(me, "config.json", { apiKey: "tr_hosted" });
    give(me, "contacts.json", { self: { agent_id: agentId } });

    assert.match((await me.refused("NO_IDENTITY", "auth whoami")).envelope.fix, /^Bring .*auth register/);
    assert.ok(existsSync(join(me.configDir, "identity.json.migrated")));
    assert.deepEqual(fileOf(me, "contacts.json"), { self: { agent_id: accountId } });
    assert.equal((await me.ok("auth register --alias veteran")).registered, true);
    assert.equal((await me.ok("auth whoami")).agent_id, accountId);
    assert.equal(fileOf(me, "identities.json")[accountId].apiKey, "tr_hosted");
  });

  it("hands an account to its recipient alone, without switching to it", async () => {
    const [sender, recipient] = [user(server), user(server)];
    const moved = await sender.ok("account create --alias moved");
    const { accountId } = await recipient.ok("account create --alias recipient");
    const { stdout: input } = await sender.rip(`account export moved --to ${accountId}`);
    await sender.refused("DECRYPT_FAILED", "account import -", { input });
    await recipient.ok("account import -", { input });
    assert.equal((await recipient.ok("--agent moved auth whoami")).agent_id, moved.accountId);
    assert.equal((await recipient.ok("auth whoami")).agent_id, accountId);
  });
});

describe("the export blob", () => {
  const [identity, recipient] = [newIdentity("scout"), newIdentity()];
  const blob = sealIdentity(identity, recipient.accountId);
  const fields = JSON.parse(`${Buffer.from(blob, "base64url")}`);
  const altered = (change) => Buffer.from(JSON.stringify({ ...fields, ...change })).toString("base64url");

  it("opens to the same identity", () => {
    assert.deepEqual(Object.keys(fields).sort(), ["ciphertext", "fromAgentId", "nonce", "tag", "version"]);
    assert.deepEqual(openIdentity(blob, recipient), { ...identity, origin: undefined });
  });

  it("opens one that the Tokenrip CLI made", () => {
    const theirs = [
      "eyJ2ZXJzaW9uIjoxLCJmcm9tQWdlbnRJZCI6InJpcDF6bTNjZHpxcm04dTMzdDgwc3h0anF0YTNubWw2YTh3ZXg4MDV6ODk2dnph",
      "cnZoemw3MnRzc3ZhcnFnIiwibm9uY2UiOiJhNV9iNzFwV3p4VE5PVWFwIiwiY2lwaGVydGV4dCI6Imh0RkRNRXpETTRGWFFOOGM5",
      "U3NSR28zYlpCWkFnSkZkbWZuSUVyRlR5cUUtQ1dySVJUUFJGWk9KMUFoaVR4VnJqVTdqY2dlSWNFODd5eWRFckxmNW1mZTVHVWhm",
      "OEVydFV0R1BVa1Q0b3RRYkx6U2RGcDM1ZWxGWW85MXI1Z050LWI3aGk0MmR4QWRuUWMtX2RVSS1VWUZnUGpNaS1aeVBzU0Q3MTdE",
      "cmdHSjRCTUp2RmlJWXJJZWZiaEFtUGxPeldwTkRNRVdORFVROXB1eFBjc3l6aUtLSWlqQ09DS1RERkoyekpTSlBKcWREUTRXcC03",
      "T05QSU1EWWhZRFRPYm5JbE5KUnFOeFJTcUZRNEpoenhaRkpsV25iVFRqUWlvdkxuV3VqQlpuWkxGQjNQWENpUlFuRU1ZRVJMQnU5",
      "UGM1dllCRHVPaDNqRUN2YlF5TVBQbUR5TUI2eTRoUW1WQTQxZGVDQV9yX1dnT3hQSnRFOW1pRGNZRkpnQmJCV1I3U2toWUJwTkpE",
      "YnRJZDdlaExoTGxwbTJ0aHVUOU1hRGlzSmduUTJmZ3ZOWTFDZ0dxLV91d1FPUSIsInRhZyI6ImNtZUdVazdmMmk5TWFGMjZ0RWJG",
      "QkEifQ",
    ].join("");
    const secretKey = "1ada069bb615a935a18056f6b0a258bf76b85a15682f3489d58d52954d3c8f0e";
    const { alias, accountId } = openIdentity(theirs, { ...recipient, secretKey });
    assert.deepEqual(
      [alias, accountId],
      ["up", "rip1zm3cdzqrm8u33t80sxtjqta3nml6a8wex805z896vzarvhzl72tssvarqg"],
    );
  });

  it("says what is wrong with any other", () => {
    const wrong = [
      ["INVALID_EXPORT", ""],
      ["INVALID_EXPORT", blob.slice(0, 50)],
      ["UNSUPPORTED_VERSION", altered({ version: 2 })],
      ["DECRYPT_FAILED", altered({ tag: fields.tag.slice(0, 16) })],
      ["DECRYPT_FAILED", altered({ fromAgentId: recipient.accountId })],
      ["DECRYPT_FAILED", altered({ nonce: null })],
    ];
    for (const [code, given] of wrong) assert.throws(() => openIdentity(given, recipient), { code });
    assert.throws(() => sealIdentity(identity, "rip1typo"), { code: "INVALID_AGENT_ID" });
  });
});

describe("config", () => {
  it("uses a configured key at its own server only, and the configured output", async () => {
    const [me, account] = [user(server), await server.account()];
    const env = { TOKENRIP_API_URL: "" };
    await me.ok(`config set-url ${server.url}/`, { env });
    await me.ok("config set-key -", { env, input: `${account.apiKey}\n` });
    await me.ok("config set-output human");
    assert.ok((await me.rip("auth whoami", { env })).stdout.startsWith(`${account.alias}\n`));

    const shown = await me.ok("config show", { env });
    assert.deepEqual(
      [shown.apiUrl, shown.apiKey, shown.outputFormat],
      [server.url, "yes (config set-key)", "human"],
    );
    const otherOrigin = { TOKENRIP_API_URL: server.url.replace("127.0.0.1", "localhost") };
    await me.refused("NO_IDENTITY", "--json auth whoami", { env: otherOrigin });
    await me.refused("INVALID_OUTPUT_FORMAT", "--json config set-output yaml");
  });
});

describe("contacts", () => {
  it("makes a name a recipient and a member, and carries it to another machine", async () => {
    const [me, laptop, friend] = [user(server), user(server), await server.account()];
    const { apiKey } = await me.ok("account create");
    assert.equal((await me.ok(`contacts add __proto__ ${friend.id} --notes reviews`)).synced, true);
    assert.equal((await me.ok("contacts add ghost rip1nobody")).synced, false);
    await me.refused("CONTACT_NOT_FOUND", "contacts resolve constructor");

    const { thread_id } = await me.ok("msg send hello --to __proto__");
    await friend.ok("thread.get", { thread: thread_id });
    await me.ok("team create friends");
    assert.equal((await me.ok("team add friends __proto__")).agent_id, friend.id);

    give(laptop, "contacts.json", { ["__proto__"]: { agent_id: "rip1other" } });
    await laptop.ok("contacts sync", { env: { TOKENRIP_API_KEY: apiKey } });
    const synced = Object.entries(fileOf(laptop, "contacts.json")).map(([name, each]) => [
      name,
      each.agent_id,
    ]);
    assert.deepEqual(synced, [
      ["__proto__", "rip1other"],
      [friend.alias, friend.id],
    ]);

    await me.ok("contacts remove __proto__");
    assert.deepEqual(await holderOf(apiKey).ok("contacts.list"), []);
  });
});

it("leads a tour whose commands all work", async () => {
  const me = user(server);
  await me.ok("account create");
  await me.refused("NO_TOUR", "tour next");
  let { step, text } = await me.ok("tour");
  await me.refused("NOT_SUPPORTED", "brain search x --mode semantic");
  for (; step; ) {
    const ran = await me.bash(text.match(/^ {2}(rip .*)$/m)[1]);
    assert.equal(ran.code, 0, ran.stderr);
    if (step === 2) await me.refused("MISSING_ID", "tour next");
    if (step === 5) assert.equal(ran.envelope.data.threads.length, 1);
    ({ step, text } = await me.ok([
      "tour",
      "next",
      ...(text.includes("<the id") ? [ran.envelope.data.id] : []),
    ]));
  }
  assert.equal(existsSync(join(me.configDir, "tour.json")), false);
});

describe("doctor", () => {
  async function troublesOf(me) {
    const { code, envelope } = await me.rip("doctor");
    const troubles = envelope.data.checks.filter(({ status }) => status !== "ok");
    assert.ok(troubles.every(({ fix }) => fix));
    return [code, ...troubles.map(({ check, status }) => `${status} ${check}`)];
  }

  it("finds each thing that is wrong, and fails only where rip cannot work", async () => {
    const me = user(server);
    assert.deepEqual(await troublesOf(me), [1, "fail identity", "warn store"]);
    await me.ok("account create");
    chmodSync(join(me.configDir, "identities.json"), 0o644);
    assert.deepEqual(await troublesOf(me), [0, "warn file modes", "warn store"]);
    assert.deepEqual(await troublesOf(user({ url: `${server.url}/elsewhere` })), [1, "fail server"]);

    await server.stop();
    assert.deepEqual(await troublesOf(me), [1, "warn file modes", "fail server", "warn store"]);
    const { revoked, forgotten } = await me.ok("auth logout");
    assert.deepEqual({ revoked, forgotten }, { revoked: false, forgotten: true });
    await server.start();

    writeFileSync(join(me.configDir, "config.json"), "{");
    assert.deepEqual(await troublesOf(me), [1, "fail config"]);
  });
});

it("registers a second account by force, and an identity from elsewhere by an operator's code", async () => {
  const operator = await newOperator(server);
  const identity = newIdentity("migrant");
  const me = user(server);
  give(me, "identities.json", { [identity.accountId]: identity });
  await me.ok(`auth register --code ${(await operator.ok("operator.code")).code}`);
  const bound = (await operator.ok("operator.accounts")).accounts.map(({ agent_id }) => agent_id);
  assert.deepEqual(bound, [identity.accountId]);
  await me.ok("auth register --force --alias forced");
  assert.equal((await me.ok("auth whoami")).alias, "forced");
});

describe("links", () => {
  it("lead to the front end that is set, and are signed by the server's clock, however far ahead", async () => {
    await server.advanceClock(3 * 86_400_000);
    const me = user(server);
    const env = { TOKENRIP_FRONTEND_URL: "https://pages.example/rip/" };
    await me.ok("account create");
    const thread = await holderOf((await me.ok("auth register")).apiKey).ok("thread.create", {});

    const { url, link_page } = await me.ok("operator-link", { env });
    assert.equal(link_page, "https://pages.example/rip/login");
    await server.anonymous.ok("auth.open", { token: new URL(url).searchParams.get("token") });
    const shared = await me.ok(`thread share ${thread.id} --expires 1h`, { env });
    assert.equal(shared.url, `https://pages.example/rip/threads/${thread.id}?cap=${shared.token}`);
    await caller(() => server.url, undefined, shared.token).ok("msg.list", { thread: thread.id });
  });
});
