import type { Browser, Page } from "playwright-core";
import { newAccount } from "../../test/support/api.ts";
import { chromiumPath, launchChromium, openTab } from "../../test/support/chromium.ts";
import { compare, timed } from "../support/compare.ts";
import { fill, post } from "../support/fill.ts";
import { leads, leadsCsv } from "../support/leads.ts";
import { prose } from "../support/prose.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startRiplog, stopServers } from "../support/servers.ts";

const MOST_SCRIPT_BYTES = 150_000;

const LAST = "The last message";

/** What shows one kind of content, and is asked for only when a page has met such content. */
const VIEWER = /\/(markdown|code|chart|word-diff)-\w+\.js$/;

const JUMPS = 9;

/** Enough that no jump lands on rows that an earlier one has read. */
const FEW_ROWS = 5000;

type Account = Awaited<ReturnType<typeof newAccount>>;

/** What crossed the wire for a page's scripts, headers included: until it asked for a viewer, and in all. */
async function scriptBytes(page: Page): Promise<[number, number]> {
  const scripts = await page.evaluate<{ name: string; transferSize: number }[]>(
    `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js")).map((each) => each.toJSON())`,
  );
  const viewer = scripts.findIndex(({ name }) => VIEWER.test(name));
  const sum = (some: typeof scripts) => some.reduce((bytes, { transferSize }) => bytes + transferSize, 0);
  return [sum(viewer < 0 ? scripts : scripts.slice(0, viewer)), sum(scripts)];
}

/** A locator looks ever more seldom, and would round the time up. */
const shown = (page: Page, text: string) =>
  page.evaluate(`new Promise(function look(shown) {
    if (document.body?.textContent.includes(${JSON.stringify(text)})) shown();
    else setTimeout(look, 2, shown);
  })`);

async function open(page: Page, path: string, text: string) {
  await page.goto(path, { waitUntil: "commit" });
  await shown(page, text);
}

/** The pages that a person may land on, the heaviest among them, each with what shows that it is whole. */
async function landings(account: Account, thread: string, table: string) {
  const soul = { type: "markdown", title: "Soul", alias: "soul", content: "**Look.**" } as const;
  const { id: document } = await account.ok("artifact.publish", soul);
  await account.ok("agent.publish", {
    manifest: {
      slug: "scout",
      display: { displayName: "Scout", tagline: "Finds leads" },
      brain: { artifacts: [{ alias: "soul", role: "soul" }] },
      workflowTables: [{ slug: "leads", schema: [{ name: "title", type: "text" }] }],
    },
  });
  const { id: mount } = await account.ok("agent.mount", { imprintSlug: "scout" });
  await account.ok("agent.load", { mount });
  const { id: task } = await account.ok("task.create", { mount, instructions: "Compare the offers" });
  await account.ok("task.claim", { task });
  const run = `${(await account.ok("task.show", { task })).latest_run?.run_id}`;
  await account.ok("artifact.update", { artifact: document, content: "**Look again.**" }, { run });
  await account.ok("task.complete", { task, run, result: "**Contoso**" });
  return [
    ["sign-in", "/login", "form"],
    ["Needs you", "/operator/needs-you", ".empty"],
    ["a thread", thread, ".message"],
    ["a task with a result", `/operator/tasks/${task}`, ".prose"],
    ["a run, through time", `/operator/runs/${run}?tab=time`, ".prose"],
    ["activity and usage", "/operator/runs?tab=usage", "canvas"],
    ["a mount's workflow table", `/operator/workflows/${mount}`, ".grid"],
    ["a table", table, ".grid td button"],
    ["a Markdown artifact", `/s/${document}`, ".prose"],
  ] as const;
}

/** Drags the scroll bar to rows that have not been read, and answers the median time until they show. */
async function jumping(page: Page, path: string, rows: number) {
  const emails = leads(rows).map(({ email }) => email);
  await open(page, path, `${emails[0]}`);
  // Until its rows have been counted, the grid is one page long, and a jump would stop at the end of that.
  await page.locator(`table[aria-rowcount="${rows + 1}"]`).waitFor();
  let left = JUMPS;
  async function jump() {
    const row = Math.floor((rows * left--) / JUMPS) - 1;
    await page.evaluate(`document.querySelector(".grid").scrollTo(0, ${row} * 36)`);
    await shown(page, `${emails[row]}`);
  }
  return (await compare(JUMPS, { jump: () => timed(jump) })).jump.ms;
}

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
  async function tableOf(rows: number) {
    const table = { type: "table", title: "Leads", content: leadsCsv(rows) } as const;
    return `/s/${(await account.ok("artifact.publish", table)).id}`;
  }
  const [short, long] = [await threadOf(100), await threadOf(many)];
  const [few, table] = [await tableOf(FEW_ROWS), await tableOf(many)];

  const firstLoads: [string, number, number][] = [];
  for (const [name, path, selector] of await landings(account, short, few)) {
    const page = await openTab(browser, server.url, { session });
    await page.goto(path);
    await page.locator(selector).first().waitFor();
    firstLoads.push([name, ...(await scriptBytes(page))]);
    await page.context().close();
  }
  report.table(["compressed script, bytes", "first load", "with its viewer"], firstLoads);
  const largest = Math.max(...firstLoads.map(([, bytes]) => bytes));
  report.ratio(`${store}, the largest first load against 150 KB`, largest / MOST_SCRIPT_BYTES, { atMost: 1 });

  const page = await openTab(browser, server.url, { session });
  await open(page, short, LAST);
  const opening = (path: string) => () => timed(() => open(page, path, LAST));
  const { small, large } = await compare(9, { small: opening(short), large: opening(long) });
  const jumps = [await jumping(page, few, FEW_ROWS), await jumping(page, table, many)];
  await page.context().close();
  const size = many.toLocaleString("en");
  report.table(
    [`${store}, median ms`, "100 messages", `${size} messages`],
    [["from the address to the last message", small.ms, large.ms]],
  );
  report.ratio(`${store}, opening a thread of ${size} against one of 100`, large.ms / small.ms, {
    atMost: 2,
  });
  report.table(
    [`${store}, median ms`, `${FEW_ROWS.toLocaleString("en")} rows`, `${size} rows`],
    [["from a jump in a table to its rows", ...jumps]],
  );
}

export const section: Section = {
  summary: "the dashboard in Chromium: its script, opening a long thread, and moving in a long table",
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
