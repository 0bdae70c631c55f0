import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, it } from "node:test";
import { signToken } from "../../domain/account/sign.ts";
import { digest } from "../../domain/mint.ts";
import { caller, newKeypair } from "../support/api.ts";
import { newOperator, PASSWORD } from "../support/operators.ts";
import { useServer } from "../support/server.ts";

const MINUTE = 60_000;

describe("operators", () => {
  const server = useServer();
  const { anonymous } = server;
  const bearing = (token) => caller(() => server.url, token);
  const linkCode = async (account, input) => (await account.ok("auth.link-code", input)).code;
  const now = async () => Date.parse((await server.admin.call("operator.invite")).occurred_at);
  const signed = async (account, sub, seconds = 300) =>
    signToken(
      { sub, iss: account.id, exp: Math.floor((await now()) / 1000) + seconds, jti: randomUUID() },
      account.secretKey,
    );
  let admin;
  let one;
  let other;

  it("makes the first admin from the setup link, once", async () => {
    const token = new URL(server.setupUrl).searchParams.get("token");
    const input = { token, name: "first", password: PASSWORD };
    await anonymous.refused("INVALID_CODE", "operator.setup", { ...input, token: undefined });
    await anonymous.refused("INVALID_CODE", "operator.setup", { ...input, token: `9${token}` });
    await anonymous.refused("INVALID_FIELD", "operator.setup", { ...input, password: "short" });
    assert.equal(server.position, 0);
    assert.equal((await anonymous.ok("operator.setup", input)).admin, true);
    await anonymous.refused("ALREADY_SET_UP", "operator.setup", { ...input, name: "second" });
    admin = bearing((await anonymous.ok("operator.login", { name: "first", password: PASSWORD })).token);
    await admin.ok("log.verify");
    await server.stop();
    await server.start();
    assert.equal(server.setupUrl, undefined);
  });

  it("lets others in only by an admin's invitation, which works once", async () => {
    one = await newOperator(server);
    await one.refused("ADMIN_REQUIRED", "operator.invite");
    await one.refused("ADMIN_REQUIRED", "log.verify");
    await (await server.account()).refused("ADMIN_REQUIRED", "operator.invite");
    const { token } = await admin.ok("operator.invite");
    await anonymous.refused("NAME_TAKEN", "operator.accept", { token, name: "first", password: PASSWORD });
    assert.equal(
      (await anonymous.ok("operator.accept", { token, name: "invited", password: PASSWORD })).admin,
      false,
    );
    await anonymous.refused("INVALID_CODE", "operator.accept", { token, name: "again", password: PASSWORD });
    other = await newOperator(server);
  });

  it("binds an account by its latest link code, and never takes it from another operator", async () => {
    const account = await server.account();
    const [replaced, code] = [await linkCode(account), await linkCode(account)];
    assert.match(code, /^\d{6}$/);
    await one.refused("INVALID_CODE", "operator.bind", { code: replaced });
    const bound = await one.ok("operator.bind", { code }, { key: "bind" });
    assert.deepEqual([bound.agent_id, bound.bound, bound.signed], [account.id, true, false]);
    assert.deepEqual(await one.ok("operator.bind", { code }, { key: "bind" }), bound);
    await one.refused("INVALID_CODE", "operator.bind", { code });
    await other.refused("ALREADY_BOUND", "operator.bind", { code: await linkCode(account) }, { key: "bind" });
    await other.refused("NOT_SUPERVISED", "operator.unbind", { account: account.alias });
    assert.equal((await admin.ok("operator.unbind", { account: account.alias })).bound, false);
    await admin
      .http("POST", "/v0/auth/link-code", { headers: { "x-rip-account": account.id } })
      .then(({ error }) => assert.equal(error, "FORBIDDEN"));

    await account.refused("INVALID_TOKEN", "auth.link-code", {
      proof: await signed(await server.account(), "operator-binding"),
    });
    const vouched = await linkCode(account, { proof: await signed(account, "operator-binding") });
    assert.equal((await other.ok("operator.bind", { code: vouched })).signed, true);
  });

  it("makes colleagues of one operator's accounts, and of the unbound ones", async () => {
    const [owner, mate] = [await one.bind(await server.account()), await one.bind(await server.account())];
    const [foreign, unbound] = [await other.bind(await server.account()), await server.account()];
    await owner.ok("artifact.publish", { type: "text", title: "Notes", content: "x", alias: "notes" });
    const path = `/v0/artifacts/~${owner.alias}/notes`;
    const statuses = await Promise.all(
      [mate, foreign, unbound].map(async (each) => (await each.http("GET", path)).status),
    );
    assert.deepEqual(statuses, [200, 404, 404]);
  });

  it("acts with a supervised account's rights, on the record, in runs of the operator's own", async () => {
    const [mine, foreign, unbound] = [
      await one.bind(await server.account()),
      await other.bind(await server.account()),
      await server.account(),
    ];
    const note = { type: "text", title: "Note", content: "x" };
    await one.refused("ACCOUNT_REQUIRED", "artifact.publish", note);
    for (const account of [foreign, unbound]) await one.as(account).refused("NOT_SUPERVISED", "auth.whoami");
    assert.equal(
      (await mine.http("GET", "/v0/accounts/me", { headers: { "x-rip-account": foreign.id } })).error,
      "OPERATOR_REQUIRED",
    );

    const { run_id: run } = await one.ok("run.start");
    const { id } = await one.as(mine).ok("artifact.publish", note, { run });
    await mine.refused("RUN_NOT_FOUND", "artifact.publish", note, { run });
    await other.refused("RUN_NOT_FOUND", "run.end", { run });
    const [attempt] = (await mine.ok("audit", { run })).attempts;
    assert.deepEqual([attempt.actor, attempt.operator, attempt.account_id], ["operator", one.name, mine.id]);

    const subject = `artifact:${id}`;
    assert.deepEqual((await one.ok("explain", { subject, as: mine.alias })).blockers, []);
    await other.refused("FORBIDDEN", "explain", { subject, as: mine.alias });
  });

  it("shows an operator their own attempts and their accounts', and an admin all", async () => {
    const operator = await newOperator(server);
    const account = await operator.bind(await server.account());
    await account.refused("OPERATOR_REQUIRED", "operator.unbind", { account: account.id });
    await operator.refused("ADMIN_REQUIRED", "operator.invite");
    const { attempts } = await operator.ok("audit");
    assert.deepEqual(
      attempts.map(({ command, error }) => error ?? command),
      [
        "ADMIN_REQUIRED",
        "OPERATOR_REQUIRED",
        "operator.bind",
        "auth.link-code",
        "account.create",
        "operator.login",
        "operator.accept",
      ],
    );
    assert.deepEqual((await other.ok("audit", { account: account.id })).attempts, []);
    assert.equal((await admin.ok("audit", { limit: 1000 })).attempts.length, server.position);
  });

  it("trades a signed link, once, for the account's rights and no more", async () => {
    const account = await one.bind(await server.account());
    for (const token of [
      await signed(account, "key-recovery"),
      await signed(account, "operator-auth", -1),
      await signed(account, "operator-auth", 90_000),
    ]) {
      await anonymous.refused("INVALID_TOKEN", "auth.open", { token });
    }
    const token = await signed(account, "operator-auth");
    const page = bearing((await anonymous.ok("auth.open", { token })).api_key);
    await anonymous.refused("INVALID_TOKEN", "auth.open", { token });
    assert.equal((await page.ok("auth.whoami")).agent_id, account.id);
    await page.refused("OPERATOR_REQUIRED", "operator.code");
    await server.advanceClock(61 * MINUTE);
    await page.refused("UNAUTHORIZED", "auth.whoami");
  });

  it("claims a connection code as the Tokenrip CLI does, and hands the keypair to its operator alone", async () => {
    const operator = await newOperator(server);
    const link = (alias, password = PASSWORD) =>
      anonymous.http("POST", "/oauth/cli-link", { body: { alias, password } });
    const claim = (code) =>
      anonymous.http("POST", "/v0/auth/connection-code/claim", { body: { code, label: "bot" } });
    await operator.bind(await server.account());
    assert.equal((await link(operator.name)).error, "KEYPAIR_NOT_HELD");
    const { code } = await operator.ok("operator.code");
    assert.match(code, /^[A-HJKMNP-Z2-9]{4}-[A-HJKMNP-Z2-9]{4}$/);
    const { data } = await claim(code.replace("-", ""));
    assert.equal(data.api_url, server.url);
    const again = await claim(code);
    assert.deepEqual([again.status, again.error], [400, "INVALID_CODE"]);

    assert.equal((await link(operator.name, "not the password")).status, 403);
    assert.equal((await link(`${other.name}/${data.agent_id}`)).error, "KEYPAIR_NOT_HELD");
    const linked = (await link(operator.name)).data;
    assert.equal((await bearing(linked.api_key).ok("auth.whoami")).agent_id, data.agent_id);
    await anonymous.ok("auth.open", {
      token: await signed({ id: data.agent_id, secretKey: linked.secret_key }, "operator-auth"),
    });
    assert.deepEqual(await server.tracesOf(linked.secret_key), []);

    await claim((await operator.ok("operator.code")).code);
    assert.equal((await link(operator.name)).error, "INVALID_FIELD");
    assert.equal((await link(`${operator.name}/${data.agent_id}`)).data.agent_id, data.agent_id);
  });

  it("stops guesses at link codes, even all at once, and lets codes expire", async () => {
    const code = await linkCode(await server.account());
    const wrong = Array.from({ length: 15 }, (_, index) =>
      `${(Number(code) + 1 + index) % 1e6}`.padStart(6, "0"),
    );
    const errors = await Promise.all(
      wrong.map(async (guess) => (await anonymous.call("auth.open", { code: guess })).error),
    );
    assert.equal(errors.filter((error) => error === "INVALID_CODE").length, 10);
    assert.equal((await anonymous.refused("TOO_MANY_ATTEMPTS", "auth.open", { code })).status, 429);
    await server.advanceClock(11 * MINUTE);
    await anonymous.refused("INVALID_CODE", "auth.open", { code });
  });

  it("stops guesses at a password, until the store's holder sets a new one", async () => {
    const operator = await newOperator(server);
    const { name } = operator;
    await Promise.all(
      Array.from({ length: 10 }, () =>
        anonymous.refused("WRONG_PASSWORD", "operator.login", { name, password: "wrong" }),
      ),
    );
    await anonymous.refused("TOO_MANY_ATTEMPTS", "operator.login", { name, password: PASSWORD });
    await anonymous.refused("TOO_MANY_ATTEMPTS", "auth.link", { alias: name, password: PASSWORD });
    await admin.refused("STORE_REQUIRED", "operator.recover", { name, password: "recovered café" });
    await server.admin.ok("operator.recover", { name, password: "recovered café" });
    await operator.refused("LOGIN_ENDED", "operator.whoami");
    await anonymous.ok("operator.login", { name, password: "recovered cafe\u0301" });
  });

  it("erases the old hash on a change of password, and keeps no password, token or code", async () => {
    const operator = await newOperator(server);
    const input = { name: operator.name, password: PASSWORD };
    const second = await anonymous.ok("operator.login", input, { key: randomUUID() });
    const [{ password_hash: hash }] = await server.sql(
      `select password_hash from operators where id = '${operator.id}'`,
    );
    assert.match(hash, /^scrypt\$32768\$/);
    const request = digest(JSON.stringify(["operator.login", Object.entries(input)]));
    const { code } = await operator.ok("operator.code", {}, { key: "code" });
    for (const secret of [PASSWORD, second.token, code, code.replace("-", ""), request])
      assert.deepEqual(await server.tracesOf(secret), []);

    await operator.refused("WRONG_PASSWORD", "operator.password", {
      password: "wrong",
      new_password: "a newer one",
    });
    assert.equal(
      (await operator.ok("operator.password", { password: PASSWORD, new_password: "a newer one" }))
        .logins_ended,
      1,
    );
    assert.deepEqual(await server.tracesOf(hash), []);
    await anonymous.refused("INVALID_CODE", "auth.claim", { code });
    await bearing(second.token).refused("LOGIN_ENDED", "operator.whoami");
    await anonymous.refused("WRONG_PASSWORD", "operator.login", input);
    await operator.ok("operator.logout");
    await operator.refused("LOGIN_ENDED", "operator.whoami");
  });

  it("lets an account in by a connection code when registration is closed", async () => {
    await server.stop();
    server.env.RIPLOG_REGISTRATION = "invite";
    await server.start();
    const public_key = newKeypair().publicKey;
    await anonymous.refused("REGISTRATION_CLOSED", "account.create", { public_key });
    await anonymous.refused("INVALID_CODE", "account.create", { public_key, code: "AAAA-AAAA" });
    const { code } = await other.ok("operator.code");
    const { agent_id } = await anonymous.ok("account.create", { public_key, code: code.toLowerCase() });
    assert.equal((await other.as({ id: agent_id }).ok("auth.whoami")).agent_id, agent_id);
    await anonymous.refused("INVALID_CODE", "account.create", { public_key: newKeypair().publicKey, code });
  });

  it("ends logins after 30 days, and forgets what has expired", async () => {
    await server.advanceClock(32 * 24 * 60 * MINUTE);
    await one.refused("LOGIN_ENDED", "operator.whoami");
    assert.deepEqual(await server.sql("select id from logins union all select id from codes"), []);
  });
});
