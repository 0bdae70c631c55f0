import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, it } from "node:test";
import { publisher } from "../mount/scene.ts";
import { assertAccessible, follow, go, PHONE, press, sees, sessionOf, submit } from "../support/browser.ts";
import { linkTo } from "../support/link.ts";
import { pdfOf, scene, upload } from "./scene.ts";

const HOSTILE = `<img src=x onerror="console.error('ran')"><script>console.error('ran')</script>`;

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** The pages of an account's own work, and the public ones. */
export function pages(server, browser) {
  let made;
  before(async () => {
    made = await scene(server);
  });
  const open = (path, options) =>
    browser.open(path, { session: sessionOf(made.operator, made.scout), ...options });
  const publish = (type, content, rest) =>
    made.scout.ok("artifact.publish", { type, title: `A ${type}`, content, ...rest });

  it("shows news as it comes, says who is a person, and replies, closes and clears", async () => {
    const { scout, writer, thread } = made;
    const page = await open("/operator/inbox");
    await follow(page, "Which supplier for March?");
    await sees(page, "They hold 4.45");
    assert.deepEqual(await page.locator(".message .kind").allInnerTexts(), [
      "agent",
      "agent",
      "person",
      "agent",
    ]);
    await writer.ok("msg.send", { thread, body: HOSTILE });
    await sees(page, HOSTILE);
    await assertAccessible(page);

    await page.getByLabel("Intent").selectOption("request");
    await page.getByLabel("Reply").fill("Send the contract.");
    await page.getByLabel("Reply").press("Control+Enter");
    await sees(page.getByRole("article"), "Send the contract.");
    const { intent, sender } = (await writer.ok("msg.list", { thread })).at(-1);
    assert.deepEqual([intent, sender.name, sender.agent_id], ["request", "admin", scout.id]);
    await press(page, "Close thread");
    await submit(page, { Resolution: "Contoso it is." }, "Close it");
    await sees(page, "This thread is closed. Contoso it is.");

    await follow(page, "Inbox");
    await sees(page, "1 new version");
    await assertAccessible(page);
    await press(page, "Clear all");
    await sees(page, "Nothing new");
    assert.equal((await scout.ok("inbox")).thread_count, 0);
    await press(page, "Undo");
    await sees(page, "Which supplier for March?");
  });

  it("opens a long thread at its end, and reaches its start", async () => {
    const { id: thread } = await made.scout.ok("thread.create", { message: { body: "The very first" } });
    await Promise.all(Array.from({ length: 198 }, () => made.scout.ok("msg.send", { thread, body: "More" })));
    await made.scout.ok("msg.send", { thread, body: "The very last" });
    const page = await open(`/operator/threads/${thread}`);
    await sees(page, "The very last");
    assert.equal(await page.getByRole("article").count(), 50);
    await press(page, "Go to the first");
    await sees(page, "The very first");
    assert.equal(await page.getByText("The very last").count(), 0);
  });

  it("shows each kind of artifact in its viewer, and loads no viewer before that", async () => {
    const { scout, report, code, json, csv, chart } = made;
    const page = await open("/operator/artifacts", { colorScheme: "dark" });
    await sees(page, "Supplier report");
    await assertAccessible(page);
    const loaded = await page.evaluate(
      "performance.getEntriesByType('resource').map(({ name }) => name).join()",
    );
    assert.doesNotMatch(loaded, /hashed\/(chart|markdown|code|pdf|csv)-/);

    const unsafe = await publish(
      "markdown",
      `${HOSTILE}\n\n[link](javascript:alert(1)) ![far](https://far.example/a.png)`,
    );
    for (const [{ id }, selector, text] of [
      [report, ".prose .hljs-keyword", "select"],
      [code, ".hljs-comment", "# Cheapest first."],
      [json, ".json .hljs-number", "12345678901234567890"],
      [csv, "td", "Fabrikam"],
      [await upload(scout, "ragged.csv", "text/csv", "a,b\n1,2,past the header"), "td", "past the header"],
      [await upload(scout, "wide.csv", "text/csv", "a,".repeat(1000)), ".empty", "too wide"],
      [chart, "figure:has(canvas[width]) summary", "Figures"],
      [await publish("chart", '{"mark": "bar"}'), ".json", '"bar"'],
      [await upload(scout, "quote.pdf", "application/pdf", await pdfOf("A quote")), "figcaption", "A quote"],
      [await upload(scout, "dot.png", "image/png", Buffer.from(PIXEL, "base64")), "img.picture"],
      [await publish("markdown", "R&amp;D &copy; &unknown;"), ".prose", "R&D © &unknown;"],
      [unsafe, ".prose", HOSTILE],
    ]) {
      await go(page, `/s/${id}`);
      await page.locator(selector, { hasText: text }).first().waitFor();
      if (id === report.id || id === json.id) await assertAccessible(page);
    }
    assert.equal(await page.locator(".prose :is(img, script, [href^=javascript])").count(), 0);
  });

  it("follows Markdown's links without leaving the session, and asks no other server for an image", async () => {
    const { id } = await publish(
      "markdown",
      `[Down](#main) [Report](${made.report.url}) [![Badge](https://far.example/b.svg)](https://ci.example/)
      ![Dot](data:image/png;base64,${PIXEL}) ![Past](${server.url}/v0/assets/../health) [Data](data:image/png,)
      \n## Main`,
    );
    const page = await open(`/s/${id}`, { expected: /Maximum call stack/ });
    await follow(page, "Down");
    assert.equal(await page.locator(":target").innerText(), "Main");
    const all = (selector, read) =>
      page.locator(`.prose ${selector}`).evaluateAll((found, name) => found.map((each) => each[name]), read);
    assert.deepEqual(await all("img", "alt"), ["Dot"]);
    assert.deepEqual(await all("[target=_blank][rel=noreferrer]", "href"), [
      "https://ci.example/",
      `${server.url}/v0/health`,
    ]);
    await follow(page, "Report");
    await sees(page, "Next steps");

    await go(page, `/s/${(await publish("markdown", `${">".repeat(6000)} Too deep`)).id}`);
    await sees(page.locator("pre"), "Too deep");
    await page.getByRole("button", { name: "Delete" }).waitFor();
  });

  it("runs HTML and SVG where they reach neither the session nor the server", async () => {
    const script = `<script>
      const tried = (act) => { try { return act() && "reached" } catch { return "refused" } };
      const found = [origin, tried(() => localStorage), tried(() => parent.document), tried(() => document.cookie + 1)];
      fetch("/v0/health").then(() => "reached", () => "refused").then((last) => document.body.append([...found, last].join()));
    </script>`;
    const page = await open("/", { expected: /Content Security Policy/ });
    for (const { id, title } of [
      await upload(
        made.scout,
        "a.svg",
        "image/svg+xml",
        `<svg xmlns="http://www.w3.org/2000/svg">${script}</svg>`,
      ),
      await publish("html", `<a href="https://far.example/more">More</a>${script}`),
    ]) {
      await go(page, `/s/${id}`);
      await page.locator(`iframe[title="${title}"]`).waitFor();
      await sees(page.frameLocator("iframe"), "null,refused,refused,refused,refused");
    }
    await follow(page.frameLocator("iframe"), "More");
    await page.getByRole("link", { name: "https://far.example/more" }).waitFor();
    await sees(page.frameLocator("iframe"), "More");
  });

  it("compares versions, stars, shares and downloads", async () => {
    const { scout, report } = made;
    const page = await open(`/s/${report.id}?tab=versions`);
    assert.match(await page.locator("del").innerText(), /dearest/);
    assert.match(await page.locator("ins").innerText(), /cheapest/);
    await assertAccessible(page);
    await press(page, "Star");
    await page.getByRole("button", { name: "Star", pressed: true }).waitFor();
    await press(page, "Share");
    await page.getByLabel("Who can read it").selectOption("private");
    await page.getByRole("checkbox", { name: "Sourcing" }).click();
    await page.getByRole("checkbox", { name: "Sourcing", checked: false }).waitFor();
    const { visibility, teams } = await scout.ok("artifact.get", { artifact: report.id });
    assert.deepEqual([visibility, teams], ["private", []]);
    await page.keyboard.press("Escape");
    const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    assert.equal(saved.suggestedFilename(), "Supplier report.md");
    assert.equal(
      readFileSync(await saved.path(), "utf8"),
      await scout.ok("artifact.cat", { artifact: report.id }),
    );

    await page.keyboard.press("/");
    await page.keyboard.type("fabrikam\n");
    await sees(page, "2 results");
    await go(page, "/operator/artifacts?tab=starred");
    await sees(page, "Orders by month");
    assert.deepEqual(await page.locator(".item-title a").allInnerTexts(), [
      "Supplier report",
      "Orders by month",
    ]);
  });

  it("scrolls, sorts, filters and edits a table, and never overwrites a change that it has not seen", async () => {
    const { scout, table } = made;
    const page = await open(`/s/${table.id}`, { expected: /status of 409/ });
    await sees(page, "Company 1");
    await assertAccessible(page);
    const scroller = page.getByRole("region", { name: "Leads" });
    await page.getByRole("button", { name: "Company 1", exact: true }).press("End");
    await page.locator("button:focus", { hasText: "Company 450" }).waitFor();
    await scroller.evaluate((grid) => grid.scrollTo(0, 195 * 36));
    for (const row of [200, 201]) await sees(page.locator(`[aria-rowindex="${row + 1}"]`), `Company ${row}`);
    assert.ok((await page.getByRole("row").count()) < 60);
    await press(page, "company");
    await page.locator('[aria-rowindex="2"]', { hasText: "Company 1" }).waitFor();

    await press(page, "Filter");
    await submit(page, { Value: "company 44" }, "Apply");
    await sees(page, "11 rows");
    await press(page, "units");
    await press(page, "units");
    await page.locator('[aria-rowindex="2"]', { hasText: "Company 449" }).waitFor();
    const rowOf = async (company) =>
      (await scout.ok("table.rows", { artifact: table.id, filter: { company } })).rows[0];
    await press(page, "4490");
    await page.keyboard.type("4491\n");
    await page.locator("button:focus", { hasText: "4491" }).waitFor();
    assert.equal((await rowOf("Company 449")).data.units, 4491);

    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    const { id: row } = await rowOf("Company 448");
    await scout.ok("table.update", {
      artifact: table.id,
      row,
      data: { company: "Company 448 Ltd", units: 4485 },
    });
    await sees(page, "Company 448 Ltd");
    await page.keyboard.type("1\n");
    await page.locator(".toast.failed").waitFor();
    assert.equal((await rowOf("Company 448 Ltd")).data.units, 4485);
  });

  it("lets the holder of a share link read and comment on a phone, and nobody else", async () => {
    const { scout } = made;
    const { id } = await publish("text", "For your eyes", { visibility: "private" });
    const cap = linkTo(`artifact:${id}`, scout);
    const page = await browser.open(`/s/${id}?cap=${cap}`, { ...PHONE, expected: /status of 404/ });
    const referrers = [];
    page.on("request", (request) => referrers.push(request.headers().referer));
    await sees(page, "For your eyes");
    await follow(page, "Comments");
    await submit(page, { Comment: "Looks good." }, "Send");
    await sees(page, "Someone with the link");
    await assertAccessible(page);
    assert.equal((await scout.ok("artifact.comments", { artifact: id }))[0].sender.is_guest, true);
    assert.ok(referrers.length > 0 && !referrers.join().includes(cap));

    const { id: thread } = await scout.ok("thread.create", { message: { body: "Read only" } });
    await page.goto(`/threads/${thread}?cap=${linkTo(`thread:${thread}`, scout, { perm: [] })}`);
    await sees(page, "Read only");
    assert.equal(await page.getByLabel("Reply").count(), 0);
    for (const [path, text] of [
      [`/s/${id}`, "Not available"],
      ["/a/scout", "Finds suppliers."],
      ["/agents", "No agent is listed yet"],
    ]) {
      await go(page, path);
      await sees(page, text);
    }

    const maker = await publisher(server);
    await maker.ok("publisher.apply", {
      displayName: HOSTILE.slice(0, 40),
      contactEmail: "labs@example.com",
    });
    await server.admin.ok("admin.publisher.approve", { publisher: maker.alias });
    await maker.ok("agent.set-listing", { agent: "scout", isPublished: true });
    await page.getByLabel("Find an agent").fill("freelance");
    await follow(page, "Scout");
    await sees(page, `By ${HOSTILE.slice(0, 40)}`);
    await assertAccessible(page);
  });

  it("manages teams and contacts on a phone", async () => {
    const page = await open("/operator/teams", PHONE);
    await press(page, "New team");
    await submit(page, { Slug: "launch" }, "Make it");
    await press(page, "Add a member");
    await submit(page.getByRole("dialog"), { Account: "writer" }, "Add");
    await sees(page, "Make owner");
    await assertAccessible(page);
    assert.equal((await made.writer.ok("team.show", { team: "launch" })).member_count, 2);
    await press(page, "Menu");
    await follow(page, "Contacts");
    await press(page, "Remove Writer");
    await sees(page, "No contacts yet");
  });

  it("gives a share URL's raw content to any client that does not prefer HTML", async () => {
    const { id } = await publish("markdown", "# Raw");
    const get = (accept) => server.anonymous.http("GET", `/s/${id}`, { headers: { accept } });
    const [raw, page] = [await get("text/markdown"), await get("text/html,*/*")];
    assert.deepEqual(
      [`${raw.bytes}`, raw.headers.get("content-type")],
      ["# Raw", "text/markdown; charset=utf-8"],
    );
    assert.match(page.headers.get("content-security-policy"), /^default-src 'none'; script-src 'self';/);
    assert.deepEqual([raw.headers.get("vary"), page.headers.get("vary")], ["accept", "accept"]);
    for (const accept of [
      "*/*",
      "text/markdown, text/html, */*",
      "text/html;q=0.5, text/plain",
      "text/html;q=0",
    ])
      assert.equal(`${(await get(accept)).bytes}`, "# Raw", accept);
  });
}
