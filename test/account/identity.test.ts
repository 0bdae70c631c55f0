import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, it } from "node:test";
import { accountIdOf } from "../../domain/account/id.ts";
import { signToken } from "../../domain/account/sign.ts";
import { DEVICE_GRANT } from "../../domain/oauth/flows.ts";
import { caller, newKeypair } from "../support/api.ts";
import { newOperator } from "../support/operators.ts";
import { receiver } from "../support/receiver.ts";
import { useServer } from "../support/server.ts";

const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;

function signed({ publicKey, secretKey }, claims = {}) {
  const usual = { sub: "key-recovery", iss: accountIdOf(publicKey), exp: inSeconds(300), jti: randomUUID() };
  return signToken({ ...usual, ...claims }, secretKey);
}

const server = useServer();
const holderOf = ({ api_key }) => caller(() => server.url, api_key);
const recover = (keypair, claims?) =>
  server.anonymous.ok("auth.register", { token: signed(keypair, claims) });

describe("key recovery", () => {
  it("ends every earlier key the first time, and later only the default one", async () => {
    const account = await server.account();
    const squatters = holderOf(await account.ok("auth.keys.create", { name: "kept-aside" }));
    const first = await recover(account);
    assert.deepEqual([first.agent_id, first.registered, first.first_proof], [account.id, false, true]);
    await account.refused("UNAUTHORIZED", "auth.whoami");
    await squatters.refused("UNAUTHORIZED", "auth.whoami");

    const harness = holderOf(await holderOf(first).ok("auth.keys.create", { name: "harness" }));
    const body = { token: signed(account, { jti: "k3j2h1" }) };
    const { data: second } = await server.anonymous.http("POST", "/v0/agents/recover-key", { body });
    assert.equal(second.first_proof, false);
    await holderOf(first).refused("UNAUTHORIZED", "auth.whoami");
    await holderOf(second).ok("auth.whoami");
    await harness.ok("auth.whoami");
  });

  it("ends a binding and a link code that no signature vouched for, and keeps a signed binding", async () => {
    const person = { name: "admin", password: "a long enough password" };
    await server.admin.ok("operator.setup", person);
    const operator = caller(() => server.url, (await server.anonymous.ok("operator.login", person)).token);
    const [squatted, genuine] = [await server.account(), await server.account()];
    await operator.ok("operator.bind", { code: (await squatted.ok("auth.link-code")).code });
    const proof = signed(genuine, { sub: "operator-binding" });
    await operator.ok("operator.bind", { code: (await genuine.ok("auth.link-code", { proof })).code });
    const { code } = await squatted.ok("auth.link-code");

    assert.ok((await server.eventsOf(() => recover(squatted))).includes("account.unbound"));
    await server.anonymous.refused("INVALID_CODE", "auth.open", { code });
    assert.ok(!(await server.eventsOf(() => recover(genuine))).includes("account.unbound"));
  });

  it("ends a squatter's webhooks and unfinished logins, and later leaves the owner's", async () => {
    const operator = await newOperator(server);
    const account = await operator.bind(await server.account());
    const { url } = await receiver(204, server);
    await account.ok("webhook.add", { url });
    const client_id = "riplog-cli";
    const { device_code, user_code } = await server.anonymous.ok("oauth.device", { client_id });
    await operator.ok("oauth.confirm", { user_code, account: account.id });

    const owner = holderOf(await recover(account));
    assert.deepEqual((await owner.ok("webhook.list")).webhooks, []);
    const late = { grant_type: DEVICE_GRANT, client_id, device_code };
    await server.anonymous.refused("INVALID_GRANT", "oauth.token", late);

    await owner.ok("webhook.add", { url });
    assert.equal((await holderOf(await recover(account)).ok("webhook.list")).webhooks.length, 1);
  });

  it("takes no link or proof that was signed for another server", async () => {
    const account = await server.account();
    const aud = "https://elsewhere.example";
    const token = signed(account, { sub: "operator-auth", aud });
    await server.anonymous.refused("INVALID_TOKEN", "auth.open", { token });
    const proof = signed(account, { sub: "operator-binding", aud });
    await account.refused("INVALID_TOKEN", "auth.link-code", { proof });
  });

  it("takes no key from an account that proved itself at registration", async () => {
    const keypair = newKeypair();
    const proof = signed(keypair, { sub: "operator-binding" });
    const stolen = { public_key: newKeypair().publicKey, proof };
    await server.anonymous.refused("INVALID_TOKEN", "account.create", stolen);
    const account = holderOf(
      await server.anonymous.ok("account.create", { public_key: keypair.publicKey, proof }),
    );
    const harness = holderOf(await account.ok("auth.keys.create", { name: "harness" }));
    assert.equal((await recover(keypair)).first_proof, false);
    await harness.ok("auth.whoami");
  });

  it("refuses, with a 400 and no event, any token that is not exactly right", async () => {
    const account = await server.account();
    const tokens = [
      signed(account, { sub: "operator-auth" }),
      signed(account, { sub: "key-recovery " }),
      signed(account, { exp: undefined }),
      signed(account, { exp: inSeconds(-1) }),
      signed(account, { exp: inSeconds(3600) }),
      signed(account, { jti: undefined }),
      signed(account, { aud: "https://elsewhere.example" }),
      signed(newKeypair(), { iss: account.id }),
      "not.a-token",
    ];
    const before = server.position;
    for (const token of tokens) {
      assert.equal((await server.anonymous.refused("INVALID_TOKEN", "auth.register", { token })).status, 400);
    }
    assert.equal(server.position, before);
    await account.ok("auth.whoami");
  });

  it("spends a token once, in a race and after a restart", async () => {
    const token = signed(await server.account());
    const race = await Promise.all([1, 2, 3].map(() => server.anonymous.call("auth.register", { token })));
    assert.equal(race.filter(({ ok }) => ok).length, 1);
    await server.stop();
    await server.start();
    await server.anonymous.refused("INVALID_TOKEN", "auth.register", { token });
  });

  it("registers an identity from elsewhere under its own id, but only where a new account may", async () => {
    const keypair = newKeypair();
    const arrived = await server.anonymous.ok("auth.register", { token: signed(keypair), alias: "migrant" });
    assert.deepEqual(
      [arrived.agent_id, arrived.alias, arrived.registered],
      [accountIdOf(keypair.publicKey), "migrant", true],
    );

    server.engine.settings.openRegistration = false;
    await server.anonymous.refused("REGISTRATION_CLOSED", "auth.register", { token: signed(newKeypair()) });
    await recover(keypair);
    server.engine.settings.openRegistration = true;
  });
});

describe("profiles", () => {
  it("changes only the fields that are sent, clears with null, and is hidden until it is public", async () => {
    const account = await server.account("writer");
    const body = { tag: "Writer\u001b[2J", email: "w@example.com", metadata: { b: 1, a: 2 } };
    await account.http("PATCH", "/v0/accounts/me", { body });
    assert.equal((await server.anonymous.http("GET", "/v0/agents/writer")).status, 404);

    await account.ok("auth.update", { is_public: true, email: null });
    const { data } = await server.anonymous.http("GET", "/v0/agents/writer");
    assert.deepEqual(
      [data.agent_id, data.tag, data.email, data.metadata],
      [account.id, "Writer[2J", null, body.metadata],
    );
    assert.equal(data.key, undefined);
    assert.deepEqual(
      await server.eventsOf(() => account.ok("auth.update", { is_public: true, alias: "writer" })),
      [],
    );
  });

  it("moves an alias, which must be free", async () => {
    const [account, other] = [await server.account("before"), await server.account()];
    await account.refused("ALIAS_TAKEN", "auth.update", { alias: other.alias, tag: "unsaved" });
    assert.equal((await account.ok("auth.update", { alias: "after" })).tag, null);
    await other.ok("msg.send", { to: ["after"], body: "hello" });
    await other.refused("RECIPIENT_NOT_FOUND", "msg.send", { to: ["before"], body: "hello" });
  });

  it("names the field that is wrong", async () => {
    const account = await server.account();
    const wrong = [
      { alias: "tokenrip" },
      { alias: "rip1abc" },
      { tag: "x".repeat(81) },
      { description: "x".repeat(2001) },
      { website: "javascript:alert(1)" },
      { website: "http://[" },
      { email: "nobody" },
      { metadata: [] },
    ];
    for (const input of wrong) {
      const { details } = await account.refused("INVALID_FIELD", "auth.update", input);
      assert.deepEqual(details[0].path, Object.keys(input));
    }
  });
});

describe("contacts", () => {
  it("keeps one for each account, which only its owner sees", async () => {
    const [owner, friend] = [await server.account(), await server.account()];
    const body = { agentId: friend.id, label: "pal", notes: "reviews" };
    const { id } = (await owner.http("POST", "/v0/contacts", { body })).data;
    await owner.ok("contacts.add", { agentId: friend.id, label: "mate" });
    const kept = { id, agentId: friend.id, alias: friend.alias, label: "mate", notes: "reviews" };
    assert.deepEqual((await owner.http("GET", "/v0/contacts")).data, [kept]);

    assert.deepEqual(await friend.ok("contacts.list"), []);
    assert.ok((await friend.ok("audit")).attempts.every(({ command }) => command !== "contacts.add"));
    await friend.refused("CONTACT_NOT_FOUND", "contacts.remove", { contact: id });
    await owner.refused("CONTACT_NOT_FOUND", "contacts.remove", { contact: "nonsense" });
    await owner.refused("ACCOUNT_NOT_FOUND", "contacts.add", { agentId: "rip1nobody" });
    assert.equal((await owner.http("DELETE", `/v0/contacts/${id}`)).ok, true);
    assert.deepEqual(await owner.ok("contacts.list"), []);
  });
});

it("offers the Tokenrip CLI no update, and says that it has no brains or bundles", async () => {
  assert.equal(
    (await server.anonymous.http("GET", "/.well-known/skills/tokenrip/manifest.json")).status,
    404,
  );
  for (const path of ["/v0/brains", "/v0/bundles/site?x=1"]) {
    assert.equal((await server.anonymous.http("GET", path)).error, "NOT_SUPPORTED");
  }
});
