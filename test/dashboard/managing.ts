import assert from "node:assert/strict";
import { before, it } from "node:test";
import { manifest } from "../mount/scene.ts";
import { assertAccessible, follow, go, press, sees, sessionOf, submit } from "../support/browser.ts";
import { newOperator } from "../support/operators.ts";

/** The address of a connection that is never called. */
export const SHOP = "127.0.0.1:9";

/** Changing and removing what an account has. */
export function managing(server, browser) {
  let owner;
  let session;
  before(async () => {
    const operator = await newOperator(server);
    owner = await operator.bind(await server.account());
    session = sessionOf(operator, owner);
  });
  const publish = (type, rest) => owner.ok("artifact.publish", { type, title: `A ${type}`, ...rest });

  it("edits, archives and deletes an artifact, and renames and deletes a folder", async () => {
    const folder = await owner.ok("folder.create", { slug: "drafts" });
    await publish("text", { title: "Filed", content: "Stays", folder: "drafts" });
    const { id: artifact } = await publish("text", { content: "Goes", alias: "old", folder: "drafts" });
    const page = await browser.open(`/s/~${owner.alias}/old`, { session, expected: /status of 4(04|10)/ });
    const dialog = page.getByRole("dialog");
    await press(page, "Edit details");
    await dialog.getByLabel("Folder").selectOption("None");
    await submit(dialog, { Title: "Renamed", Alias: "new" }, "Save");
    await sees(page.getByRole("heading"), "Renamed");
    await press(page, "Archive");
    await page.getByRole("button", { name: "Unarchive" }).waitFor();
    const changed = await owner.ok("artifact.get", { artifact });
    assert.deepEqual([changed.alias, changed.folder, changed.state], ["new", null, "archived"]);
    await press(page, "Delete");
    await press(dialog, "Delete for good");
    await sees(page, "Filed");
    assert.deepEqual(await owner.ok("artifact.list", { archived: true }), []);

    await go(page, `/operator/artifacts?folder=${folder.id}`);
    await press(page, "Rename the folder");
    await submit(dialog, { Name: "finals" }, "Rename");
    await sees(page, "1 version · finals");
    await press(page, "Delete the folder");
    await press(dialog, "Delete");
    await sees(page, "No artifacts here");
    await follow(page, "Archived");
    await sees(page, "Filed");
    assert.deepEqual(await owner.ok("folder.list"), []);
  });

  it("leaves a cell that was only looked at as it was, deletes a row, and withdraws a grant", async () => {
    const schema = [
      { name: "stage", type: "enum", values: ["new", "won"] },
      { name: "note", type: "text" },
    ];
    const { id: artifact } = await publish("table", { schema });
    const rows = [{ stage: "unlisted", note: "Two\r\nlines" }, { note: "Doomed" }];
    await owner.ok("table.append", { artifact, rows });
    const page = await browser.open(`/s/${artifact}`, { session });
    await press(page, "unlisted");
    await press(page, "Two lines");
    await press(page.getByRole("row", { name: "Doomed" }), "Delete the row");
    await assertAccessible(page);
    await press(page.getByRole("dialog"), "Delete");
    await page.getByText("Doomed").first().waitFor({ state: "detached" });
    const left = (await owner.ok("table.rows", { artifact })).rows;
    assert.deepEqual(
      left.map(({ data }) => data),
      [rows[0]],
    );

    await publish("markdown", { content: "Look.", alias: "soul" });
    await owner.ok("agent.publish", { manifest });
    const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "scout" });
    for (const name of ["shop", "bank", "ended"])
      await owner.ok("connection.create", {
        name,
        baseUrl: `http://${SHOP}`,
        authType: "bearer",
        secret: "t0ps3cret",
      });
    await owner.ok("agent.mount-grants", { mount, grantedConnections: ["shop", "bank", "ended"] });
    await owner.ok("connection.rm", { connection: "ended" });
    await follow(page, "Keys and grants");
    await press(page.getByRole("listitem").filter({ hasText: "may call bank" }), "Withdraw");
    await page.getByText("may call bank").waitFor({ state: "detached" });
    await sees(page, "may call shop");
  });
}
