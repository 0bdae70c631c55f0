import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { admit } from "../access/cast.ts";
import { publisher, sit } from "../session/coach.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { describeAgents } from "./agents.ts";
import { perform, writeNames, writes } from "./property.ts";
import { cellsIn, document, inRun, office, resultsOf, seenIn, table, undo } from "./scene.ts";

describe("undo", () => {
  const server = useServer();
  const update = async (account, artifact, content) =>
    (await account.call("artifact.update", { artifact, content })).run_id;
  const textOf = (account, artifact) => account.ok("artifact.cat", { artifact });

  async function colleagues() {
    const [ann, bob] = [await server.account(), await server.account()];
    const { slug: team } = await ann.ok("team.create", { slug: `of-${ann.alias}` });
    await admit(ann, team, bob);
    return { ann, bob, team };
  }

  describeAgents(server);

  it("leaves readers what they saw before any run, and undoing that leaves them what they saw after", async () => {
    const applied = new Set();
    const property = fc.asyncProperty(writes(12), writes(30), async (earlier, chosen) => {
      const at = await office(server);
      await perform(await inRun(at.owner), at, earlier);
      const before = await seenIn(at);
      const run = await inRun(at.owner);
      for (const name of await perform(run, at, chosen)) applied.add(name);
      const after = await seenIn(at);
      assert.notDeepEqual(after, before);

      const undone = await undo(at.owner, run.id);
      assert.deepEqual(await seenIn(at), before);
      assert.deepEqual(undone.irreversible, []);
      await undo(at.owner, undone.run_id);
      assert.deepEqual(await seenIn(at), after);
    });
    await fc.assert(property, {
      seed: 7447,
      numRuns: 6,
      endOnFailure: true,
    });
    assert.deepEqual(
      writeNames.filter((name) => !applied.has(name)),
      [],
    );
  });

  it("previews without writing, then changes all in one commit, which is a run of its own", async () => {
    const ann = await server.account();
    const { id } = await document(ann, "Good");
    const run = await inRun(ann);
    const child = await inRun(ann, run.id);
    await run.ok("artifact.update", { artifact: id, content: "Bad", title: "Wrong" });
    const made = await document(child, "New");
    await child.ok("auth.keys.create", { name: "spare" });
    await run.call("artifact.update", { artifact: "absent", content: "" });

    const head = server.position;
    const preview = await ann.ok("undo.preview", { run: run.id });
    assert.equal(server.position, head);
    assert.deepEqual(
      preview.changes.map(({ action }) => action),
      ["restore version 1", "restore its title", "archive it"],
    );
    assert.deepEqual([preview.changes[1].from, preview.changes[1].to], ["Wrong", "Plan"]);
    assert.deepEqual(
      preview.irreversible.map(({ command }) => command),
      ["auth.keys.create"],
    );

    const undone = await undo(run, run.id);
    assert.equal(server.position, head + 1);
    assert.deepEqual(undone.counts, preview.counts);
    assert.equal(await textOf(ann, id), "Good");
    assert.equal((await ann.ok("artifact.get", { artifact: made.id })).state, "archived");
    assert.equal((await ann.ok("run.show", { run: undone.run_id })).reason, "A mistake");
    assert.equal((await ann.ok("audit", { run: undone.run_id })).attempts[0].reason, "A mistake");
    const results = (result) => [
      "run.start applied",
      "run.start applied",
      `artifact.update ${result}`,
      `artifact.publish ${result}`,
      "auth.keys.create applied",
      "artifact.update refused",
    ];
    assert.deepEqual(await resultsOf(ann, run.id), results("rolled_back"));
    assert.equal((await ann.ok("audit", { result: "rolled_back" })).attempts.length, 2);
    assert.equal((await undo(ann, run.id)).run_id, null);

    const redone = await undo(ann, undone.run_id);
    assert.deepEqual(await resultsOf(ann, run.id), results("applied"));
    assert.deepEqual(await resultsOf(ann, undone.run_id), ["undo rolled_back"]);
    await undo(ann, redone.run_id);
    assert.deepEqual(await resultsOf(ann, run.id), results("rolled_back"));
    assert.equal(await textOf(ann, id), "Good");
  });

  it("names the run that is in the way, and changes nothing until that is skipped or undone", async () => {
    const { ann, bob, team } = await colleagues();
    const { id } = await document(ann, "First", { teams: [team] });
    const leads = await table(ann, ["a", "b"], { teams: [team] });
    const run = await inRun(ann);
    await update(run, id, "Second");
    for (const score of [1, 2])
      await run.ok("table.update", { artifact: leads.id, row: leads.rows[0], data: { score } });
    await bob.ok("table.update", { artifact: leads.id, row: leads.rows[1], data: { score: 9 } });
    const rival = await update(bob, id, "Third");

    const refusal = await ann.refused("UNDO_CONFLICT", "undo", { run: run.id, reason: "No" });
    assert.match(refusal.message, new RegExp(rival));
    assert.deepEqual(
      refusal.conflicts.map(({ run_id }) => run_id),
      [rival],
    );
    assert.deepEqual((await ann.ok("undo.preview", { run: run.id })).conflicts, refusal.conflicts);
    assert.deepEqual(
      (await cellsIn(ann, leads.id)).map(({ score }) => score),
      [2, 9],
    );

    await undo(ann, run.id, { skip_conflicts: true });
    assert.deepEqual(
      (await cellsIn(ann, leads.id)).map(({ score }) => score),
      [0, 9],
    );
    assert.equal(await textOf(ann, id), "Third");
    assert.equal((await resultsOf(ann, run.id))[1], "artifact.update applied");

    await undo(bob, rival);
    await undo(ann, run.id);
    assert.equal(await textOf(ann, id), "First");
  });

  it("sees a change made between two of the run's own, and work on what the run made", async () => {
    const { ann, bob, team } = await colleagues();
    const { id } = await document(ann, "First", { teams: [team] });
    const run = await inRun(ann);
    await update(run, id, "Second");
    const between = await update(bob, id, "Third");
    await update(run, id, "Fourth");
    const made = await table(run, ["a"], { teams: [team] });
    const builder = await bob.call("table.append", { artifact: made.id, rows: [{ name: "b" }] });

    const { conflicts } = await undo(ann, run.id, { skip_conflicts: true });
    assert.deepEqual(conflicts.map(({ run_id }) => run_id).sort(), [between, builder.run_id]);
    assert.deepEqual(await cellsIn(ann, made.id), [{ name: "b" }]);
  });

  it("meets the guards of each compensation's own command", async () => {
    const { ann, bob, team } = await colleagues();
    const { id } = await document(ann, "First", { teams: [team], alias: "plan" });
    const edit = await update(bob, id, "Second");
    await ann.ok("artifact.team.remove", { artifact: id, team });
    await bob.refused("FORBIDDEN", "undo", { run: edit, reason: "No" });

    const renamed = await ann.call("artifact.patch", { artifact: id, alias: "other" });
    await document(ann, "Squatter", { alias: "plan" });
    await ann.refused("ALIAS_TAKEN", "undo", { run: renamed.run_id, reason: "No" });

    const leads = await table(ann, ["a"]);
    const deleted = await ann.call("table.delete", { artifact: leads.id, row_ids: leads.rows });
    await ann.ok("table.append", { artifact: leads.id, rows: [{ name: "a" }] });
    await ann.refused("DUPLICATE_UNIQUE_VALUE", "undo", { run: deleted.run_id, reason: "No" });
  });

  it("takes back what a stranger's first session put in an agent's shared memory", async () => {
    const owner = await publisher(server, { session: { produceSessionOutput: true } });
    await sit(owner);
    const guest = await server.account();
    await owner.ok("publisher.apply", { displayName: "Coaches", contactEmail: "coach@example.com" });
    await server.admin.ok("admin.publisher.approve", { publisher: owner.alias });
    await owner.ok("agent.set-listing", { agent: "coach", isPublished: true });
    const session = await sit(guest, { agent: `~${owner.alias}/coach` });
    await session.record("patterns", { note: "Misleading" });
    await session.rewrite("journal", "Misleading");
    await guest.ok("agent.end", { token: session.token, sessionOutput: { title: "Notes", content: "Done" } });

    const { changes, irreversible } = await undo(guest, session.run_id);
    assert.deepEqual(changes.map(({ action }) => action).sort(), [
      "archive it",
      "archive it",
      "delete the row",
      "restore version 1",
    ]);
    assert.deepEqual(irreversible, []);
    assert.doesNotMatch(JSON.stringify(await sit(guest, { agent: `~${owner.alias}/coach` })), /Misleading/);
  });

  it("retracts a message from the thread, the inbox, a wait and search, and can put it back", async () => {
    const [ann, bob] = [await server.account(), await server.account()];
    const { thread_id: thread } = await ann.ok("msg.send", { to: [bob.id], body: "Hello" });
    const { run_id: run } = await ann.call("msg.send", { thread, body: "Zanzibar", intent: "accept" });
    const unread = async (input) =>
      (await bob.ok("inbox", input)).threads.map((entry) => [
        entry.new_message_count,
        entry.last_body_preview,
      ]);
    const found = async () => (await bob.ok("search", { q: "zanzibar" })).total;
    assert.equal(await found(), 1);

    const undone = await undo(ann, run);
    const [, retracted] = await bob.ok("msg.list", { thread });
    assert.deepEqual([retracted.body, retracted.intent, typeof retracted.retracted_at], ["", null, "string"]);
    assert.deepEqual(await unread(), [[1, "Hello"]]);
    assert.deepEqual(await unread({ since: "1h" }), [[1, "Hello"]]);
    assert.equal((await bob.ok("thread.list")).threads[0].last_message_preview, "Hello");
    assert.equal(await found(), 0);

    await bob.ok("inbox.clear", { items: [{ subject_type: "thread", subject_id: thread, through: 1 }] });
    assert.equal((await bob.ok("inbox", { wait: 0 })).timed_out, true);
    const waiting = unread({ wait: 30 });
    await undo(ann, undone.run_id);
    assert.deepEqual(await waiting, [[1, "Zanzibar"]]);
    assert.equal(await found(), 1);
  });

  it("archives an import, and brings back thousands of rows, each in one commit", async () => {
    const ann = await server.account();
    const content = `name\n${Array.from({ length: 2000 }, (_, index) => `n${index}`).join("\n")}`;
    const imported = await ann.call("artifact.publish", {
      type: "table",
      title: "Big",
      from_csv: true,
      headers: true,
      content,
    });
    const artifact = imported.data.id;
    const run = await inRun(ann);
    for (let page = 0; page < 4; page++) {
      const { rows } = await ann.ok("table.rows", { artifact, limit: 500 });
      await run.ok("table.delete", { artifact, row_ids: rows.map(({ id }) => id) });
    }
    const head = server.position;
    assert.equal((await undo(ann, run.id)).counts.changes, 2000);
    assert.equal(server.position, head + 1);
    assert.equal(
      (await ann.ok("table.export", { artifact, format: "csv" })).replaceAll("\r", "").trim(),
      content,
    );
    assert.deepEqual(await cellsIn(ann, artifact, { at: `${head}` }), []);

    assert.equal((await undo(ann, imported.run_id)).counts.changes, 1);
    const results = await resultsOf(ann, imported.run_id);
    assert.ok(results.length > 2 && results.every((result) => result.endsWith("rolled_back")), `${results}`);
  });

  it("refuses a run past its limit by that limit's name, in the preview too", async (test) => {
    const { limits } = server.engine.settings;
    const { undoChanges } = limits;
    test.after(() => Object.assign(limits, { undoChanges }));
    const ann = await server.account();
    const { id, rows } = await table(ann, ["a", "b", "c"]);
    const { run_id: run } = await ann.call("table.delete", { artifact: id, row_ids: rows });
    limits.undoChanges = 2;
    await ann.refused("UNDO_TOO_LARGE", "undo.preview", { run });
    const { message } = await ann.refused("UNDO_TOO_LARGE", "undo", { run, reason: "No" });
    assert.match(message, /at most 2 changes \(RIPLOG_MAX_UNDO_CHANGES\)/);
    limits.undoChanges = 3;
    assert.equal((await undo(ann, run)).counts.changes, 3);
  });

  it("8. brings back nothing that was erased", async () => {
    const ann = await server.account();
    const { id, currentVersionId } = await document(ann, "first-secret");
    const doomed = await document(ann, "second-secret");
    const leads = await table(ann, ["third-secret"]);
    const run = await inRun(ann);
    await update(run, id, "Harmless");
    await update(run, doomed.id, "Harmless");
    await run.ok("table.delete", { artifact: leads.id, row_ids: leads.rows });
    await ann.ok("version.redact", { id: currentVersionId, reason: "Leak" });
    await ann.ok("artifact.delete", { artifact: doomed.id });
    await ann.ok("row.redact", { id: leads.rows[0], reason: "Leak" });

    const { changes, irreversible } = await undo(ann, run.id);
    assert.deepEqual([changes.length, irreversible.length], [0, 3]);
    assert.deepEqual(await server.tracesOf("-secret"), []);
  });

  it("8. erases what it has copied along with the original", async () => {
    const [ann, bob] = [await server.account(), await server.account()];
    const { id, currentVersionId } = await document(ann, `copied-words ${"long ".repeat(60_000)}`);
    const leads = await table(ann, ["copied-words"]);
    const { id: workspace } = await ann.ok("workspace.create", { slug: "desk" });
    const { id: note } = await ann.ok("workspace.note.create", {
      workspace,
      title: "Note",
      body: "copied-words",
    });
    const sent = await ann.call("msg.send", { to: [bob.id], body: "copied-words" });
    const run = await inRun(ann);
    await update(run, id, "Other");
    await run.ok("table.update", { artifact: leads.id, row: leads.rows[0], data: { name: "other" } });
    await run.ok("workspace.note.update", { workspace, note, body: "Other" });
    await ann.ok("undo", { run: run.id, reason: "No" }, { key: "kept-answer" });
    await undo(ann, (await undo(ann, sent.run_id)).run_id);

    await ann.refused("VERSION_RESTORED", "artifact.delete-version", {
      artifact: id,
      version: currentVersionId,
    });
    await ann.ok("version.redact", { id: currentVersionId, reason: "Leak" });
    await ann.ok("row.redact", { id: leads.rows[0], reason: "Leak" });
    await ann.ok("workspace.note.delete", { workspace, note });
    await ann.ok("message.redact", { id: sent.data.id, reason: "Leak" });
    assert.deepEqual(await server.tracesOf("copied-words"), []);
  });

  it("9. lets an operator undo an account's run, and never the account an operator's", async () => {
    const [operator, stranger] = [await newOperator(server), await newOperator(server, { admin: true })];
    const ann = await operator.bind(await server.account());
    const { id } = await document(ann, "First");
    const run = await update(ann, id, "Second");
    await stranger.refused("FORBIDDEN", "undo", { run, reason: "No" });
    await stranger.refused("FORBIDDEN", "undo.preview", { run });

    const undone = await undo(operator, run);
    assert.equal(await textOf(ann, id), "First");
    const [{ actor, account_id }] = (await ann.ok("audit", { run: undone.run_id })).attempts;
    assert.deepEqual([actor, account_id], ["operator", ann.id]);
    await ann.refused("FORBIDDEN", "undo", { run: undone.run_id, reason: "No" });

    const other = await server.account();
    const { code } = await other.ok("auth.link-code");
    const binding = await undo(operator, (await operator.call("operator.bind", { code })).run_id);
    assert.deepEqual([binding.run_id, binding.irreversible.length], [null, 1]);
  });

  it("is a command that asks for a reason, and tells what it would do", async () => {
    const { ok, rip, refused } = user(server);
    const told = async (words) => (await rip(`${words} --pretty`)).stdout;
    await ok("account create --alias undoer");
    const { run_id: run } = (await rip("artifact publish --type markdown --title Draft --content Text"))
      .envelope;
    await refused("MISSING_OPTION", `undo --run ${run}`);
    assert.match(await told(`undo --run ${run} --dry-run`), /would make 1 change.*archive it +Draft/s);
    assert.match(
      await told(`undo --run ${run} --reason Wrong --skip-conflicts`),
      /Undid run.*To take this back/s,
    );
  });
});
