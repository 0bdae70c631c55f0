import assert from "node:assert/strict";
import { it } from "node:test";
import { signToken } from "../../domain/account/sign.ts";
import { caller } from "../support/api.ts";
import { assertAccessible, follow, press, sees, signIn, submit } from "../support/browser.ts";
import { newOperator, PASSWORD } from "../support/operators.ts";

/** It begins with the setup link, so it needs a server that has no admin yet. */
export function gettingIn(server, browser) {
  const tokenIn = (page) => page.evaluate("JSON.parse(sessionStorage['riplog.session']).token");
  const issued = (page) => page.locator("dialog code").innerText();

  it("sets the server up, lets accounts and operators in, and signs out, with no cookie", async () => {
    const page = await browser.open(server.setupUrl);
    await submit(page, { Name: "founder", Password: PASSWORD, "Type it again": "another one" }, "Continue");
    await sees(page, "not typed the same way");
    assert.equal(page.url(), `${server.url}/setup`);
    await assertAccessible(page);
    await submit(page, { "Type it again": PASSWORD }, "Continue");
    await sees(page, "No accounts yet");

    const dialog = page.getByRole("dialog");
    await press(page, "Connect an agent");
    await press(dialog, "Make a connection code");
    await server.anonymous.ok("auth.claim", { code: (await issued(page)).split(" ").at(-1), alias: "first" });
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    const { code } = await (await server.account("second")).ok("auth.link-code");
    await press(page, "Bind an account");
    await submit(dialog, { "Link code": code }, "Bind");
    await page.getByRole("button", { name: "Unbind" }).nth(1).waitFor();

    await press(page, "Change password");
    const chosen = { "New password": "a newer password", "Type it again": "a newer password" };
    await submit(dialog, { "Current password": PASSWORD, ...chosen }, "Change it");
    await sees(page, "The password is changed");
    await server.anonymous.ok("operator.login", { name: "founder", password: "a newer password" });

    await press(page, "Invite an operator");
    await press(dialog, "Make an invitation");
    const invitation = await issued(page);
    await page.keyboard.press("Escape");
    const token = await tokenIn(page);
    assert.deepEqual(await page.context().cookies(), []);
    assert.equal(await page.evaluate("localStorage.length"), 0);
    await press(page, "Sign out");
    await sees(page, "Stay signed in");
    await caller(() => server.url, token).refused("LOGIN_ENDED", "operator.whoami");

    await page.goto(invitation);
    await submit(page, { Name: "invited", Password: PASSWORD, "Type it again": PASSWORD }, "Continue");
    await sees(page, "No accounts yet");
    assert.equal(await page.getByText("Invite an operator").count(), 0);
  });

  it("opens an account by its link, once, or by its code, with that account's rights and no more", async () => {
    const account = await server.account();
    const claims = { sub: "operator-auth", iss: account.id, exp: Date.now() / 1000 + 300, jti: "1" };
    const link = `/operator/auth?token=${signToken(claims, account.secretKey)}`;
    const { position } = server;
    const page = await browser.open(link, { expected: /40[01].*auth\/open/ });
    await sees(page, "works once");
    assert.equal(server.position, position);
    await press(page, "Open");
    await sees(page, "Nothing new");
    await caller(() => server.url, await tokenIn(page)).refused("OPERATOR_REQUIRED", "operator.code");
    assert.equal(await page.getByRole("link", { name: "Accounts" }).count(), 0);

    await follow(page, "Keys and grants");
    await press(page, "New key");
    await page.getByLabel("It can only read").check();
    await submit(page.getByRole("dialog"), { Name: "ci" }, "Make the key");
    const key = caller(() => server.url, await issued(page));
    assert.equal((await key.ok("auth.whoami")).key.read_only, true);
    await page.keyboard.press("Escape");
    await press(page.getByRole("listitem").filter({ hasText: "read-only" }), "Revoke");
    await press(page.getByRole("dialog"), "Revoke");
    await page.getByText("read-only").waitFor({ state: "detached" });
    await key.refused("UNAUTHORIZED", "auth.whoami");
    await assertAccessible(page);
    await press(page, "Sign out");

    await press(page, "Use a link code");
    await submit(page, { "Link code": (await account.ok("auth.link-code")).code }, "Open the account");
    await sees(page, "this session");
    await page.goto(link);
    await press(page, "Open");
    await sees(page, "used already");
  });

  it("keeps the address through signing in, finds whose it is, and returns when the login ends", async () => {
    const operator = await newOperator(server);
    const [, owner] = [
      await operator.bind(await server.account("aaa")),
      await operator.bind(await server.account("zzz")),
    ];
    const { url } = await owner.ok("thread.create", { message: { body: "Only zzz can read this." } });
    const page = await browser.open(url, { expected: /status of 40[134]/ });
    await signIn(page, operator.name, "not the password");
    await page.getByRole("alert").waitFor();
    await signIn(page, operator.name);
    await sees(page, "Only zzz can read this.");
    assert.equal(await page.getByLabel("Account", { exact: true }).inputValue(), owner.id);

    await page.getByLabel("Account", { exact: true }).selectOption({ label: "aaa" });
    await sees(page, "No open threads");
    await caller(() => server.url, await tokenIn(page)).ok("operator.logout");
    await sees(page, "Stay signed in");
  });

  it("lets a device in on the consent page", async () => {
    const operator = await newOperator(server);
    const { verification_uri_complete } = await server.anonymous.ok("oauth.device", {
      client_id: "riplog-cli",
    });
    const page = await browser.open(verification_uri_complete);
    await signIn(page, operator.name);
    await submit(page, { "Alias, if it is a new account": "laptop" }, "Allow");
    await sees(page, "The device now acts as");
    assert.equal((await operator.ok("operator.accounts")).accounts[0].alias, "laptop");
  });
}
