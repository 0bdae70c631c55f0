import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import axe from "axe-core";
import { chromiumPath, launchChromium, openTab } from "./chromium.ts";
import { PASSWORD } from "./operators.ts";

/** The options of a suite that needs a browser. */
export const NEEDS_CHROMIUM = { skip: !chromiumPath && "Chromium is not on PATH" };

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** The session that signing in would give an operator of `newOperator`, or an account of `server.account`. */
export const sessionOf = (who, account = who.secretKey && who) => ({
  token: who.apiKey,
  operator: who.name && { name: who.name, admin: !!who.admin },
  account: account && { agent_id: account.id, alias: account.alias },
});

/** One Chromium for a suite. A test fails if one of its tabs logged an error, or asked another server for anything. */
export function useBrowser(server) {
  let browser;
  let faults = [];
  before(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    const found = faults;
    await Promise.all(browser.contexts().map((context) => context.close()));
    faults = [];
    assert.deepEqual(found, []);
  });
  after(() => browser.close());
  return {
    /** Opens a path or a URL. `expected` matches the errors that the test causes on purpose, such as a refusal's. */
    async open(address: string, { expected, ...options } = {}) {
      const page = await openTab(browser, server.url, options);
      const note = (text) => expected?.test(text) || faults.push(text);
      page.on(
        "console",
        (message) => message.type() === "error" && note(`${message.text()} ${message.location().url}`),
      );
      page.on("pageerror", (error) => note(`${error}`));
      page.on(
        "request",
        (request) => /^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url()) && note(request.url()),
      );
      await page.goto(address);
      return page;
    },
  };
}

export const press = (within, name: string) => within.getByRole("button", { name, exact: true }).click();

export const follow = (within, name: string) => within.getByRole("link", { name, exact: true }).click();

/** Goes to another page as a link would, which is quicker than loading it anew. */
export const go = (page, path: string) =>
  page.evaluate(`history.pushState(null, "", ${JSON.stringify(path)})`);

/** Resolves once the text is on the page, and fails if it never is. */
export const sees = (within, text: string | RegExp) => within.getByText(text).first().waitFor();

/** Fills in fields by their labels, and presses a button. */
export async function submit(within, fields: Record<string, string>, button: string) {
  for (const [label, value] of Object.entries(fields))
    await within.getByLabel(label, { exact: true }).fill(value);
  await press(within, button);
}

export const signIn = (page, name: string, password = PASSWORD) =>
  submit(page, { Name: name, Password: password }, "Sign in");

/** No serious or critical finding of axe, and nothing wider than the window. Users' own frames are not judged. */
export async function assertAccessible(page) {
  await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })");
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    grave.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= page.viewportSize().width);
}
