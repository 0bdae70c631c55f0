import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { REFUSALS_PER_WINDOW } from "../../src/writer/flood.ts";
import { useServer } from "../support/server.ts";

describe("runs, the audit and explain", () => {
  const server = useServer();
  const note = (alias, fields) => ({
    type: "text",
    title: "Note",
    content: "private words",
    alias,
    ...fields,
  });
  const summary = ({ attempts }) =>
    attempts.map(({ command, error }) => (error ? `${command} ${error}` : command));
  let scout;
  let editor;
  before(async () => {
    [scout, editor] = [await server.account("scout"), await server.account("editor")];
  });

  it("gathers a run's writes and refusals with those of the runs opened inside it", async () => {
    const { run_id: run } = await scout.ok("run.start", { label: "outer" });
    assert.equal((await scout.call("artifact.publish", note("a"), { run })).run_id, run);
    await scout.refused("ALIAS_TAKEN", "artifact.publish", note("a"), { run });
    const { run_id: child } = await scout.ok("run.start", {}, { run });
    await scout.ok("artifact.update", { artifact: "a", content: "two" }, { run: child });
    const outside = await scout.call("artifact.update", { artifact: "a", content: "three" });

    const audit = await scout.ok("audit", { run });
    assert.deepEqual(summary(audit), [
      "artifact.update",
      "run.start",
      "artifact.publish ALIAS_TAKEN",
      "artifact.publish",
      "run.start",
    ]);
    assert.ok(audit.attempts.every(({ actor, account_id }) => actor === "cli" && account_id === scout.id));
    assert.deepEqual(summary(await scout.ok("audit", { run: outside.run_id })), ["artifact.update"]);
    assert.deepEqual(summary(await scout.ok("audit", { run, result: "refused" })), [
      "artifact.publish ALIAS_TAKEN",
    ]);
    assert.deepEqual(summary(await scout.ok("audit", { subject: "artifact:a" })), [
      "artifact.update",
      "artifact.update",
      "artifact.publish",
    ]);
    assert.deepEqual(summary(await editor.ok("audit", { run })), []);
  });

  it("lets only the account that opened a run write in it, and only until it ends", async () => {
    const { run_id: run } = await scout.ok("run.start");
    assert.notEqual(
      (await editor.refused("RUN_NOT_FOUND", "artifact.publish", note("b"), { run })).run_id,
      run,
    );
    assert.equal((await editor.call("inbox", {}, { run })).run_id, undefined);
    assert.equal((await scout.call("inbox", {}, { run })).run_id, run);
    await scout.refused("RUN_NOT_FOUND", "artifact.publish", note("b"), { run: "null" });
    await scout.ok("run.end", { run });
    await scout.refused("RUN_ENDED", "artifact.publish", note("b"), { run });
    assert.equal((await scout.ok("run.start", {}, { run })).parent_run_id, null);
  });

  it("shows an account its own attempts and the applied ones on what it owns", async () => {
    const [owner, other] = [await server.account(), await server.account()];
    const { thread_id: thread } = await owner.ok("msg.send", { to: [other.id], body: "hello" });
    const { id } = await owner.ok("artifact.publish", note("c"));
    await other.ok("msg.send", { thread, body: "hello to you" });
    await other.refused("FORBIDDEN", "artifact.update", { artifact: id, content: "mine" });
    assert.deepEqual(summary(await owner.ok("audit", { account: other.alias })), ["msg.send"]);
    assert.deepEqual(summary(await other.ok("audit")), [
      "artifact.update FORBIDDEN",
      "msg.send",
      "account.create",
    ]);
    assert.equal((await server.admin.ok("audit", { subject: `artifact:${id}` })).attempts.length, 2);
  });

  it("tells nothing of a hidden subject, and keeps no content of a refused write", async () => {
    const { id } = await scout.ok("artifact.publish", note("hidden", { visibility: "private" }));
    const { run_id: run } = await editor.refused("NOT_FOUND", "artifact.update", {
      artifact: "~scout/hidden",
      content: "unwanted words",
    });
    assert.deepEqual((await editor.ok("audit", { run })).attempts[0].subjects, []);
    assert.deepEqual(summary(await editor.ok("audit", { subject: `artifact:${id}` })), []);
    const hidden = await editor.refused("NOT_FOUND", "explain", { subject: "artifact:~scout/hidden" });
    const absent = await editor.refused("NOT_FOUND", "explain", { subject: "artifact:~scout/absent" });
    assert.equal(hidden.message.replace("hidden", "absent"), absent.message);
    assert.deepEqual(await server.tracesOf("unwanted words"), []);
  });

  it("pages by cursor, each attempt once, and refuses malformed paging", async () => {
    const all = (await scout.ok("audit")).attempts.map(({ position }) => position);
    const paged = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await scout.ok("audit", { limit: 2, cursor });
      paged.push(...page.attempts.map(({ position }) => position));
      cursor = page.next_cursor;
    }
    assert.deepEqual(paged, all);
    assert.equal((await scout.ok("audit", { limit: all.length })).next_cursor, null);
    assert.equal(
      (await scout.ok("audit", { cursor: "9223372036854775807", limit: "9223372036854775806" })).attempts
        .length,
      all.length,
    );
    for (const cursor of ["0", "-1", "+1", " 1", "1 ", "1x", "1.0", "9223372036854775808"]) {
      await scout.refused("INVALID_FIELD", "audit", { cursor });
    }
    for (const limit of ["x", "1.5", "", "9223372036854775807"])
      await scout.refused("INVALID_FIELD", "audit", { limit });
  });

  it("combines its filters, and takes the usual page for a limit of zero or less", async () => {
    await server.advanceClock(3_600_000);
    const { occurred_at: since, position } = await scout.call("run.start");
    await editor.ok("run.start");
    const found = async (filter) =>
      (await server.admin.ok("audit", filter)).attempts.map((each) => each.position);
    assert.deepEqual(await found({ since }), [position + 1, position]);
    assert.deepEqual(await found({ since: "30m", account: "scout", result: "applied" }), [position]);
    assert.deepEqual(await found({ since, result: "refused" }), []);
    for (const limit of [0, -1]) assert.deepEqual(await found({ limit }), await found({ limit: 50 }));
  });

  it("explains every guard in order, and the first blocker is the command's own error", async () => {
    const { id } = await scout.ok("artifact.publish", { type: "table", title: "Leads", alias: "leads" });
    const { blockers, checks } = await scout.ok("explain", { subject: "artifact:leads", as: "editor" });
    assert.deepEqual(
      checks.filter(({ ok }) => !ok).map(({ code }) => code),
      ["FORBIDDEN", "INVALID_ARTIFACT_TYPE"],
    );
    const { message } = await editor.refused("FORBIDDEN", "artifact.update", { artifact: id, content: "" });
    assert.equal(blockers[0], message);
    assert.deepEqual(
      (await scout.ok("explain", { subject: "artifact:leads", action: "table.append" })).blockers,
      [],
    );
    await scout.refused("INVALID_FIELD", "explain", { subject: "artifact:leads", action: "run.end" });
    await scout.refused("INVALID_FIELD", "explain", { subject: "leads" });
  });

  it("counts a flood of refusals instead of storing each", async () => {
    const noisy = await server.account();
    const total = REFUSALS_PER_WINDOW + 40;
    for (let n = 0; n < total; n += 1)
      await noisy.refused("NOT_FOUND", "artifact.update", { artifact: "none", content: "" });
    await server.stop();
    await server.start();
    const { attempts } = await noisy.ok("audit", { result: "refused", limit: 1000 });
    assert.equal(attempts.length, REFUSALS_PER_WINDOW + 1);
    assert.equal(attempts[0].count, 40);
    for (const limit of [undefined, 0, -5])
      assert.equal((await noisy.ok("audit", { limit })).attempts.length, 50);
  });
});
