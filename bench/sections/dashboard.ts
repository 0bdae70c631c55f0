import type { Browser, Page } from "playwright-core";
import { newAccount } from "../../test/support/api.ts";
import { chromiumPath, launchChromium, openTab } from "../../test/support/chromium.ts";
import { compare, timed } from "../support/compare.ts";
import { fill, post } from "../support/fill.ts";
import { prose } from "../support/prose.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startRiplog, stopServers } from "../support/servers.ts";

const MOST_SCRIPT_BYTES = 150_000;

const LAST = "The last message";

/** What crossed the wire for the scripts of a page, headers included, with nothing in the cache. */
const scriptBytes = (page: Page) =>
  page.evaluate<number>(`performance.getEntriesByType("resource")
    .filter(({ name }) => name.endsWith(".js")).reduce((sum, { transferSize }) => sum + transferSize, 0)`);

async function measure(browser: Browser, store: StoreKind, many: number, report: Report) {
  const server = await startRiplog(store);
  const account = await newAccount(() => server.url);
  const session = { token: account.apiKey, account: { agent_id: account.id, alias: account.alias } };
  async function threadOf(messages: number) {
    const { id: thread } = await account.ok("thread.create", {});
    await fill(server, messages - 1, () =>
      post(`/v0/threads/${thread}/messages`, account.apiKey, { body: prose() }),
    );
    await account.ok("msg.send", { thread, body: LAST });
    return `/operator/threads/${thread}`;
  }
  async function open(page: Page, path: string, text: string) {
    await page.goto(path, { waitUntil: "commit" });
    // A locator looks ever more seldom, and would round the time up.
    await page.evaluate(`new Promise(function look(shown) {
      if (document.body?.textContent.includes(${JSON.stringify(text)})) shown();
      else setTimeout(look, 2, shown);
    })`);
  }
  const [short, long] = [await threadOf(100), await threadOf(many)];

  const firstLoads: [string, number][] = [];
  for (const [name, path, text] of [
    ["sign-in", "/login", "Stay signed in"],
    ["home", "/", account.alias],
    ["a thread", short, LAST],
  ] as const) {
    const page = await openTab(browser, server.url, { session });
    await open(page, path, text);
    await page.locator("h1").waitFor();
    firstLoads.push([name, await scriptBytes(page)]);
    await page.context().close();
  }
  report.table(["first load", "compressed script, bytes"], firstLoads);
  const largest = Math.max(...firstLoads.map(([, bytes]) => bytes));
  report.ratio(`${store}, the largest first load against 150 KB`, largest / MOST_SCRIPT_BYTES, { atMost: 1 });

  const page = await openTab(browser, server.url, { session });
  await open(page, short, LAST);
  const opening = (path: string) => () => timed(() => open(page, path, LAST));
  const { small, large } = await compare(9, { small: opening(short), large: opening(long) });
  await page.context().close();
  const size = many.toLocaleString("en");
  report.table(
    [`${store}, median ms`, "100 messages", `${size} messages`],
    [["from the address to the last message", small.ms, large.ms]],
  );
  report.ratio(`${store}, opening a thread of ${size} against one of 100`, large.ms / small.ms, {
    atMost: 2,
  });
}

export const section: Section = {
  summary: "the dashboard in Chromium: its script, and opening a long thread",
  async run({ quick, stores, report }) {
    if (!chromiumPath) throw new Error("This section needs Chromium on PATH.");
    const browser = await launchChromium();
    try {
      for (const store of stores) {
        await measure(browser, store, quick ? 10_000 : 100_000, report);
        await stopServers();
      }
    } finally {
      await browser.close();
    }
  },
};
