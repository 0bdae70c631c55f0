import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { startUpstream } from "../connection/upstream.ts";
import {
  assertAccessible,
  follow,
  go,
  NEEDS_CHROMIUM,
  PHONE,
  press,
  sees,
  sessionOf,
  submit,
  useBrowser,
} from "../support/browser.ts";
import { newOperator } from "../support/operators.ts";
import { useServer } from "../support/server.ts";
import { busyMount, reviewRun } from "./work.ts";

const upstream = await startUpstream();

const FIRST_LOAD_BYTES = 150_000;

describe("overseeing work in the dashboard", NEEDS_CHROMIUM, () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: upstream.host } });
  const browser = useBrowser(server);
  let operator, scout, writer, busy;
  before(async () => {
    operator = { ...(await newOperator(server, { admin: true, name: "admin" })), admin: true };
    scout = await operator.bind(await server.account("scout"));
    writer = await operator.bind(await server.account("writer"));
    busy = await busyMount(scout, upstream.url);
  });
  const open = (path, options) => browser.open(path, { session: sessionOf(operator, scout), ...options });
  /** Presses a button, and sends the form of the dialog that it opens. */
  async function ask(page, opener, fields, button) {
    await press(page, opener);
    await submit(page.getByRole("dialog"), fields, button);
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  async function assertLight(page) {
    const bytes = await page.evaluate(`performance.getEntriesByType("resource")
      .filter(({ name }) => name.endsWith(".js")).reduce((sum, each) => sum + each.encodedBodySize, 0)`);
    assert.ok(bytes > 0 && bytes < FIRST_LOAD_BYTES, `${bytes} bytes of script`);
  }

  it("tells an account's own login why it cannot decide, on a phone", async () => {
    const proposal = await busy.propose({ units: 1 });
    const page = await open("/operator/needs-you", { session: sessionOf(scout), ...PHONE });
    await sees(page, "an account can never approve its own work");
    await sees(page, "connectionId");
    await sees(page, "By sea, or by air");
    assert.deepEqual(await page.getByRole("main").getByRole("button").allInnerTexts(), ["Answer"]);
    await assertAccessible(page);
    await scout.ok("clear-proposal", { proposal, reason: "Not needed" });
    await page.getByText("connectionId").waitFor({ state: "detached" });
  });

  it("lands an operator on the queue of all their accounts, and decides each thing in place", async () => {
    const approved = await busy.propose("Contoso\u202e<b>");
    await operator.ok("open-breaker", { account: writer.id, reason: "It mails the wrong list." });
    const page = await open("/", { session: sessionOf(operator, writer) });
    await page.getByRole("link", { name: "Needs you 3" }).waitFor();
    await sees(page, "Contoso\\u202e<b>");
    await assertLight(page);
    await assertAccessible(page);

    await page.getByRole("button", { name: "Approve" }).press("Enter");
    await page.keyboard.press("Enter");
    await page.locator("dialog input:invalid:focus").waitFor();
    assert.equal(upstream.seen.length, 0);
    await page.keyboard.press("Space");
    await submit(page.getByRole("dialog"), { Reason: "As agreed" }, "Approve revision 1");
    await sees(page, "Outcome: succeeded");
    assert.deepEqual(
      upstream.seen.map(({ url }) => url),
      ["/orders"],
    );
    const { closed_by, reason } = await scout.ok("approval.show", { proposal: approved });
    assert.deepEqual([closed_by, reason], ["admin", "As agreed"]);

    const declined = await busy.propose({ units: 9000 });
    await ask(page, "Clear the breaker", { Reason: "The list is fixed" }, "Clear it");
    await ask(page, "Decline", {}, "Decline it");
    await submit(page, { "Your answer": "By air." }, "Answer");
    await sees(page, "Nothing needs you");
    assert.equal((await scout.ok("approval.show", { proposal: declined })).status, "declined");
    assert.equal((await scout.ok("task.show", { task: busy.asked })).messages.at(-1).text, "By air.");
    assert.equal(upstream.seen.length, 1);

    // Another account than the chosen one proposes it, and nothing on the page asks again.
    const terms = {
      instructions: "Count the stock",
      schedule: "on the 1st of every month",
      time_zone: "Asia/Tokyo",
    };
    const { id } = await scout.ok("schedule.create", { mount: busy.mount, ...terms });
    const statusOf = async () => (await scout.ok("schedule.show", { id })).status;
    await press(page, "Approve");
    await page.getByLabel("I have read all of it").check();
    await press(page, "Approve revision 1");
    await sees(page, "Nothing needs you");
    await follow(page, "Tasks");
    await follow(page, "Schedules");
    await press(page, "Details");
    await sees(page.getByRole("dialog"), /1, 20\d\d at 9:00/);
    await page.keyboard.press("Escape");
    await press(page, "Pause");
    await sees(page, "paused");
    assert.equal(await statusOf(), "paused");
    await assertAccessible(page);
    await press(page, "Resume");
    await sees(page, "active");
    await ask(page, "Remove", {}, "Remove it");
    await sees(page, "Nothing is scheduled");
    await page.locator("main:focus").waitFor();
    assert.equal(await statusOf(), "cancelled");
  });

  it("replays a run with its diffs and refusals, slides through it, and undoes it around a conflict", async () => {
    const { run, plan, offers } = await reviewRun(scout, writer);
    const page = await open(`/operator/runs/${run}`, {
      session: sessionOf(operator, writer),
      colorScheme: "dark",
    });
    await sees(page, "Ask for samples");
    assert.deepEqual(await page.locator("ins").allInnerTexts(), ["Contoso", "three", "won"]);
    await assertLight(page);
    await assertAccessible(page);
    await press(page, "Explain");
    await sees(page.locator('.checklist [data-ok="false"]'), "may add a version");
    await page.keyboard.press("Escape");

    await follow(page, "Through time");
    await sees(page, "from Contoso, to arrive within three");
    await page.getByRole("slider").press("Home");
    await sees(page, "from Northwind, to arrive within six");
    await sees(page, "quoted");

    await scout.ok("artifact.update", { artifact: plan, content: "Order nothing." });
    await press(page, "Undo");
    await sees(page, "In conflict");
    await assertAccessible(page);
    await page.getByLabel("Leave what conflicts").check();
    await submit(page, { Reason: "Too early" }, "Undo 1 change");
    await page.getByRole("heading", { name: /^undo \w+…/ }).waitFor();
    assert.equal((await scout.ok("table.rows", { artifact: offers })).rows[0].data.stage, "quoted");
    assert.equal(await scout.ok("artifact.cat", { artifact: plan }), "Order nothing.");

    await follow(page.getByRole("main"), "Runs");
    await sees(page, "Review the March order");
    await sees(page, "Task: Book the freight");
    const { run_id: runaway } = await writer.ok("run.start", { label: "Mail everyone" });
    await follow(page, "Mail everyone");
    await ask(page, "Cancel the run", { Reason: "The wrong list" }, "Stop its writes");
    const { status, reason } = await writer.ok("run.show", { run: runaway });
    assert.deepEqual([status, reason], ["cancelled", "The wrong list"]);
    await sees(page.locator(".about"), "The wrong list");

    await follow(page.getByRole("main"), "Runs");
    await follow(page, "Activity and usage");
    await sees(page, "20,500");
    await page.getByRole("img", { name: /^Activity in the last 30 days/ }).waitFor();
  });

  it("pages the audit by its address, and refuses a bad limit or cursor", async () => {
    const { attempts } = await operator.ok("audit", { limit: 4 });
    const page = await open("/audit?limit=2");
    await sees(page, `#${attempts[1].position}`);
    await follow(page, "Older");
    await sees(page, `#${attempts[3].position}`);
    assert.equal(await page.locator(".item").count(), 2);
    assert.equal(page.url(), `${server.url}/audit?limit=2&cursor=${attempts[1].position}`);
    await assertAccessible(page);

    const { data } = await operator.http("GET", `/api/audit?limit=2&cursor=${attempts[1].position}`);
    assert.deepEqual(data.attempts, attempts.slice(2));
    assert.equal((await server.anonymous.http("GET", "/api/audit")).status, 401);
    for (const path of ["/audit", "/api/audit"]) {
      const statusOf = async (query) =>
        (
          await fetch(`${server.url}${path}?${query}`, {
            headers: { authorization: `Bearer ${scout.apiKey}` },
          })
        ).status;
      for (const query of [
        "limit=x",
        "limit=9223372036854775807",
        "cursor=0",
        "cursor=%2B1",
        "cursor=1&cursor=2",
      ])
        assert.equal(await statusOf(query), 400, `${path}?${query}`);
      for (const query of ["limit=0", "limit=-1", "cursor="]) assert.equal(await statusOf(query), 200);
    }
  });

  it("keeps a context's text through a conflict, and changes a mount's rows, baseline and policy", async () => {
    const { mount, context } = busy;
    const page = await open(`/operator/workflows/${mount}`, { expected: /409.*versions/ });
    await press(page, "9");
    await assertLight(page);
    await page.keyboard.type("10\n");
    await page.locator("button:focus", { hasText: "10" }).waitFor();
    assert.equal((await scout.ok("agent.table-rows", { mount, table: "leads" }))[0].data.score, 10);
    await ask(page, "Add a row", { title: "Northwind", score: "7" }, "Add");
    await sees(page, "Northwind");
    assert.equal(
      (await scout.ok("agent.table-rows", { mount, table: "leads", filter: "score:7" })).length,
      1,
    );

    await follow(page, "Context");
    await page.getByLabel("Context").fill("We buy in Asia.");
    await follow(page, "Memory");
    await sees(page, "journal");
    await scout.ok("artifact.update", { artifact: context, content: "We buy in Africa." });
    await follow(page, "Context");
    await sees(page.locator("ins"), "Africa");
    await press(page, "Save");
    await page.getByRole("alert").waitFor();
    await assertAccessible(page);
    await press(page, "Let mine replace it");
    await press(page, "Save");
    await sees(page, "Saved as version 3");
    assert.equal((await scout.ok("agent.mount-context", { mount })).content, "We buy in Asia.");

    await ask(page, "Rebaseline", { Reason: "Only its description" }, "Accept version 2");
    await scout.ok("policy.set", { mount, mode: "monitor" });
    await follow(page, "Policy");
    await page.getByLabel("Mode").selectOption("apply");
    await submit(page, { "Effects in a day": "0" }, "Save the policy");
    await sees(page, "0 spent today");
    const [{ drifted, policy }] = (await scout.ok("status")).mounts;
    assert.deepEqual([drifted, policy.mode, policy.budgets.effects_per_day], [false, "apply", 0]);
  });

  it("stops a mount and explains it, gives it a task and steers that, and takes its connection away", async () => {
    const { mount } = busy;
    await scout.ok("agent.mount-grants", { mount, grantedConnections: ["shop"] });
    const page = await open(`/operator/mounts/${mount}?tab=schedules`);
    await sees(page, "Nothing is scheduled");
    await ask(page, "Stop", { Reason: "It orders twice." }, "Stop it");
    await press(page, "Explain");
    await sees(page.locator('.checklist [data-ok="false"]'), /breaker/);
    await page.keyboard.press("Escape");
    await ask(page, "Clear the breaker", { Reason: "Mended" }, "Clear it");

    await ask(page, "New task", { Instructions: "Renew the lease" }, "Queue it");
    await ask(page, "Add a note", { Note: "For a year." }, "Add it");
    const shown = () => scout.ok("task.show", { task: page.url().split("/").at(-1) });
    assert.equal((await shown()).messages[0].text, "For a year.");
    for (const [step, status] of [
      [() => press(page, "Pause"), "paused"],
      [() => press(page, "Resume"), "queued"],
      [() => ask(page, "Cancel the task", {}, "Call it off"), "cancelled"],
      [() => press(page, "Retry"), "queued"],
    ]) {
      await step();
      await sees(page.locator(".about"), status);
      await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
      assert.equal((await shown()).status, status);
    }

    await follow(page, "Keys and grants");
    await press(page.getByRole("listitem").filter({ hasText: "slot shop" }), "Unbind");
    await page.getByText("slot shop").waitFor({ state: "detached" });
    const { connectionBindings, grantedConnectionIds } = (await scout.ok("agent.show-mount", { mount }))
      .mount;
    assert.deepEqual([connectionBindings, grantedConnectionIds.length], [{}, 1]);
  });

  it("moves tasks across the board as they change, and records a verdict", async () => {
    const page = await open("/operator/tasks");
    await sees(page.getByRole("region", { name: "Upcoming" }), "Draft the April order");
    await scout.ok("task.claim", { mount: busy.mount });
    await sees(page.getByRole("region", { name: "Working" }), "Draft the April order");
    await assertAccessible(page);
    await page.getByRole("link", { name: /^Compare the three offers/ }).click();
    await sees(page.locator(".prose"), "arrives in time");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Soul")]);
    assert.match(download.suggestedFilename(), /soul/i);
    await press(page, "Give a verdict");
    await page.getByLabel("Verdict", { exact: true }).selectOption("needs_changes");
    await submit(page, { Note: "Add the freight." }, "Record it");
    await sees(page.locator(".notice"), "Add the freight.");
    await assertAccessible(page);
    await ask(page, "Reopen", {}, "Queue it again");
    const { status, latest_run } = await scout.ok("task.show", { task: busy.done });
    assert.deepEqual([status, latest_run.verdict.verdict], ["queued", "needs_changes"]);
  });

  it("lets an admin approve a publisher, whose agent is then listed for anyone, and reject and revoke", async () => {
    await scout.ok("publisher.apply", { displayName: "Acme", contactEmail: "agents@example.com" });
    const page = await open("/operator/publishers");
    await sees(page, "agents@example.com");
    await ask(page, "Approve", {}, "Approve it");
    await writer.ok("publisher.apply", { displayName: "Pens", contactEmail: "pens@example.com" });
    await ask(page, "Reject", { Reason: "No website" }, "Reject it");
    await follow(page, "Rejected");
    await sees(page, "Turned down: No website");
    const { manifest } = await scout.ok("agent.show", { agent: "scout" });
    await scout.ok("agent.publish", { manifest, publish: true });
    await follow(page, "Agents");
    await follow(page, "Scout");
    await sees(page, "By Acme");
    await assertAccessible(page);

    const { id: mount } = await writer.ok("agent.mount", { imprintSlug: "scout" });
    const { sessionToken: token } = await writer.ok("agent.load", { mount });
    await writer.ok("agent.record", { token, payload: { note: "Ask for samples." } });
    await page.getByLabel("Account").selectOption(writer.id);
    await go(page, `/operator/mounts/${mount}?tab=memory`);
    await press(page, "Newest rows");
    await sees(page.getByRole("dialog"), "Ask for samples.");
    await page.keyboard.press("Escape");

    await go(page, "/operator/publishers?tab=approved");
    await ask(page, "Revoke", {}, "Revoke it");
    await follow(page, "Agents");
    await sees(page, "No agent is listed yet");
  });
});
