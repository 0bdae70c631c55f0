import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { manifest, publisher } from "../mount/scene.ts";
import { newOperator } from "../support/operators.ts";
import { useServer } from "../support/server.ts";
import { publishClerk } from "../tool/agent.ts";
import { reply, standIn } from "../tool/stand-ins.ts";
import { desk, ids } from "./scene.ts";

const postmark = await standIn();

describe("tasks", () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: postmark.host } });
  after(() => postmark.close());
  const file = (by, content) =>
    by.ok("artifact.publish", { type: "text", title: "Notes", content, visibility: "private" });

  it("takes a task from its creation to its result, in one commit a step", async () => {
    const { owner, mount, create } = await desk(server);
    const task = await create({ instructions: "# Runway\nSum it up.", acceptance: ["Shows the formula"] });
    const { position } = server;
    const { task: claimed, run_id: run } = await owner.ok("task.claim", { mount: "scout" });
    assert.deepEqual(
      [claimed.id, claimed.title, claimed.acceptance],
      [task, "Runway", ["Shows the formula"]],
    );
    await owner.ok("artifact.publish", { type: "text", title: "Work", content: "…" }, { run });
    const usage = { input_tokens: 900, cost_usd: 0.25 };
    await owner.ok("task.heartbeat", { task, run, usage });
    assert.deepEqual(
      await server.eventsOf(() =>
        owner.ok("task.complete", { task, run, result: "13.3 😀 months", usage: { output_tokens: 7 } }),
      ),
      ["task.run_ended", "run.ended", "task.completed"],
    );
    assert.equal(server.position, position + 4);

    const page = await owner.ok("task.result", { task, offset: 5, max_chars: 1 });
    assert.deepEqual(
      [page.status, page.text, page.next_offset, page.run.disposition],
      ["done", "😀", 6, "ready"],
    );
    const { commands, effects } = await owner.ok("task.evidence", { task });
    assert.deepEqual(
      commands.map(({ command }) => command),
      ["task.claim", "artifact.publish", "task.heartbeat", "task.complete"],
    );
    assert.deepEqual(effects, []);
    assert.equal((await owner.ok("run.show", { run })).status, "succeeded");
    assert.match(JSON.stringify(await owner.ok("replay", { run })), /13\.3/);
    await owner.refused("NOT_CLAIMED", "task.complete", { task, run, result: "Again" });
    const { days, total } = await owner.ok("usage", { mount });
    assert.deepEqual(
      { ...total, stored_bytes: 0 },
      { tasks: 1, runs: 1, effects: 0, stored_bytes: 0, output_tokens: 7, ...usage },
    );
    assert.ok(days[0].mount === "scout" && total.stored_bytes >= 35);
  });

  it("waits for an answer, and gives it to the next worker with its author", async () => {
    const { owner, mount, create, claim } = await desk(server);
    const operator = await newOperator(server);
    await operator.bind(owner);
    const task = await create();
    await owner.refused("INVALID_TASK_STATUS", "task.input", { task, kind: "answer", text: "Early" });
    const watching = owner.ok("task.watch", { task, wait: 60 });
    const { run } = await claim();
    await owner.ok("task.ask", { task, question: "Which quarter?" });
    assert.deepEqual(
      [(await watching).status, (await watching).result.text],
      ["needs_you", "Which quarter?"],
    );
    assert.equal(await claim(), undefined);
    assert.deepEqual(ids(await operator.ok("task.list", { status: "needs_you" })), [task]);
    await operator.refused("REVISION_CONFLICT", "task.input", { task, text: "Q1", expected_revision: 1 });
    await operator.ok("task.input", { task, text: "Q3", run, expected_revision: 2 });
    const again = await owner.ok("task.claim", { mount });
    assert.deepEqual(
      again.task.messages.map(({ kind, text, from_person }) => [kind, text, from_person]),
      [
        ["question", "Which quarter?", false],
        ["answer", "Q3", true],
      ],
    );

    const judged = { task, run: again.run_id, verdict: "needs_changes", note: "Too long" };
    await operator.refused("TASK_RUNNING", "task.outcome", judged);
    await owner.ok("task.complete", { task, result: "All of Q3", partial: true });
    await owner.refused("OPERATOR_REQUIRED", "task.outcome", judged);
    await (await newOperator(server)).refused("NOT_FOUND", "task.outcome", judged);
    assert.equal((await operator.ok("task.outcome", judged)).status, "done");
    await owner.ok("task.reopen", { task, note: "Shorter" });
    await claim();
    const standing = await owner.ok("task.result", { task });
    assert.deepEqual(
      [standing.status, standing.text, standing.run.disposition, standing.run.verdict.note],
      ["running", "All of Q3", "partial", "Too long"],
    );
  });

  it("holds a task back until all that it comes after are done, and explains that", async () => {
    const { owner, create, claim, statusOf } = await desk(server);
    const [one, two] = [await create(), await create()];
    const [last, paused] = [await create({ after: [one, two] }), await create({ after: [two] })];
    const sibling = await create({ after: [two] });
    await owner.ok("task.pause", { task: paused });
    await owner.ok("task.complete", await claim());
    await owner.ok("task.fail", { ...(await claim()), reason: "No" });
    const { blockers } = await owner.ok("explain", { subject: `task:${last}` });
    assert.deepEqual(blockers, [`It comes after tasks that are not done: ${two}.`]);
    await owner.refused("TASK_BLOCKED", "task.claim", { task: last });
    await owner.ok("task.retry", { task: two });
    await owner.ok("task.complete", await claim());
    assert.deepEqual((await owner.ok("explain", { subject: `task:${last}` })).blockers, []);
    assert.deepEqual(
      [(await claim()).task, (await claim()).task, await statusOf(paused)],
      [last, sibling, "paused"],
    );
    assert.equal((await owner.ok("task.resume", { task: paused })).status, "queued");
  });

  it("lets a colleague ask but not claim, and shares just the pinned versions either way", async () => {
    const { owner, mount, create, claim } = await desk(server);
    const [colleague, other] = [await server.account(), await server.account()];
    const { id: artifact } = await file(colleague, "First");
    await other.refused("NOT_FOUND", "task.create", { mount, instructions: "Read it", inputs: [artifact] });
    const wrong = [{ artifact, sha256: "0".repeat(64) }];
    await colleague.refused("SOURCE_CHANGED", "task.create", {
      mount,
      instructions: "Read it",
      inputs: wrong,
    });
    const task = await create({ mount: `~${owner.alias}/scout`, inputs: [artifact] }, colleague);
    await create();
    await colleague.ok("artifact.update", { artifact, content: "Second" });
    await colleague.refused("FORBIDDEN", "task.claim", { mount });
    await other.refused("NOT_FOUND", "task.show", { task });
    assert.deepEqual([ids(await colleague.ok("task.list")), ids(await other.ok("task.list"))], [[task], []]);
    assert.ok(!ids(await owner.ok("task.list", { scope: "mine" })).includes(task));

    await owner.refused("NOT_FOUND", "artifact.get", { artifact });
    assert.equal((await owner.ok("task.read-artifact", { task, artifact })).text, "First");
    const { currentVersionId: version } = await colleague.ok("artifact.get", { artifact });
    await owner.refused("NOT_FOUND", "task.cat", { task, artifact, version });
    const { id: made } = await file(owner, "Made");
    await owner.ok("task.complete", { ...(await claim()), artifacts: [made] });
    assert.equal(await colleague.ok("task.cat", { task, artifact: made }), "Made");
    await colleague.ok("artifact.delete", { artifact });
    await owner.refused("NOT_FOUND", "task.cat", { task, artifact });
    assert.equal((await owner.ok("task.show", { task, resolved_files: true })).files[0].available, false);

    await (await newOperator(server)).bind(colleague);
    await colleague.refused("NOT_FOUND", "task.show", { task });
    await colleague.refused("NOT_FOUND", "task.create", { mount, instructions: "More" });
    assert.deepEqual(ids(await colleague.ok("task.list", { include_done: true })), []);
  });

  it("lists by status, section and parent, a page at a time", async () => {
    const { owner, create } = await desk(server);
    const [parent, gone, held] = [await create(), await create(), await create()];
    const child = await create({ parent });
    await owner.ok("task.cancel", { task: gone });
    await owner.ok("task.pause", { task: held });
    for (const [filter, expected] of [
      [{}, [held, parent]],
      [{ include_done: true, include_subtasks: true }, [child, held, gone, parent]],
      [{ parent }, [child]],
      [{ status: "paused", mount: "scout" }, [held]],
      [{ section: "finished" }, [gone]],
      [{ cursor: (await owner.ok("task.list", { limit: 1 })).next_cursor }, [parent]],
    ])
      assert.deepEqual(ids(await owner.ok("task.list", filter)), expected, JSON.stringify(filter));
  });

  it("refuses bad input, and shortens long instructions unless asked for all", async () => {
    const { owner, mount, create } = await desk(server);
    await owner.refused("INVALID_FIELD", "task.create", { mount, instructions: " \n" });
    await owner.refused("PAYLOAD_TOO_LARGE", "task.create", { mount, instructions: "x".repeat(262_145) });
    await owner.refused("NOT_FOUND", "task.create", {
      mount,
      instructions: "x",
      after: [crypto.randomUUID()],
    });
    await owner.refused("INVALID_FIELD", "task.claim", {});
    await owner.refused("NOT_FOUND", "task.show", { task: "no-such" });
    const task = await create({ instructions: "y".repeat(200_000) });
    await owner.refused("NOT_CLAIMED", "task.complete", { task });
    await owner.refused("PAYLOAD_TOO_LARGE", "task.refine", {
      task,
      instructions: "y".repeat(70_000),
      append: true,
    });
    const [brief, whole] = [
      await owner.ok("task.show", { task }),
      await owner.ok("task.show", { task, all: true }),
    ];
    assert.deepEqual(
      [brief.instructions_complete, brief.title.length, whole.instructions.length],
      [false, 80, 200_000],
    );
  });

  it("gives a claim one session, which the agent's rate limit neither refuses nor counts", async () => {
    const owner = await publisher(server);
    await owner.ok("agent.publish", {
      manifest: { ...manifest, session: { rateLimit: { perAgentPerHour: 1 } } },
    });
    const { create, claim } = await desk(server, owner);
    const session = async () => owner.ok("task.load", await create().then(() => claim()));
    await session();
    await owner.ok("agent.load", { agent: "scout" });
    await owner.refused("RATE_LIMITED", "agent.load", { agent: "scout" });
    const { brain, run_id } = await session();
    assert.match(brain[0].content, /Look\./);
    const [{ id: task, run_id: run }] = (await owner.ok("task.list")).tasks;
    assert.equal((await owner.ok("run.show", { run: run_id })).parent_run_id, run);
    await owner.refused("INVALID_TASK_STATUS", "task.load", { task, run });
  });

  it("shows the mail that a run sent, as delivery and as evidence", async () => {
    const owner = await server.account();
    await publishClerk(owner);
    const fields = { postmark_api_key: "pm-secret", from: "clerk@example.com", api_url: postmark.url };
    await owner.ok("cred.set", { kind: "email-outbound", fields });
    const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "clerk" });
    const { id: task } = await owner.ok("task.create", { mount, instructions: "Write to Ada." });
    await owner.ok("task.claim", { mount });
    const { sessionToken: token } = await owner.ok("task.load", { task });
    postmark.will(reply(200, { ErrorCode: 0, MessageID: "m-1" }));
    const args = { to: "ada@example.com", subject: "Hello", body: "Dear Ada" };
    await owner.ok("agent.tool-execute", { token, bind: "send", args });
    await owner.ok("task.complete", { task });
    const [{ id: email, tool }] = (await owner.ok("task.evidence", { task })).effects;
    const mail = await owner.ok("task.email", { task, email, offset: 5 });
    assert.deepEqual(
      [tool, mail.to, mail.body, mail.status],
      ["email-postmark", [args.to], "Ada", "succeeded"],
    );
    assert.deepEqual((await owner.ok("task.result", { task })).delivery, {
      succeeded: 1,
      failed: 0,
      unknown: 0,
      pending: 0,
    });
    assert.equal((await owner.ok("usage")).total.effects, 1);
  });

  it("counts a mount's rows as its storage", async () => {
    const owner = await publisher(server);
    const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "scout" });
    await owner.ok("agent.table-append", { mount, table: "jobs", rows: [{ title: "x".repeat(1000) }] });
    assert.equal(Math.floor((await owner.ok("usage")).total.stored_bytes / 100), 10);
  });

  it("is cancelled by an undo of the run that created it, unless it has finished", async () => {
    const { owner, mount, claim, statusOf } = await desk(server);
    const { run_id: run } = await owner.ok("run.start");
    const created = async () => (await owner.ok("task.create", { mount, instructions: "Go." }, { run })).id;
    const tasks = [await created(), await created(), await created()];
    await owner.ok("task.complete", await claim());
    const held = await claim();
    await owner.ok("run.end", { run });
    await owner.ok("undo", { run, reason: "Not needed" });
    assert.deepEqual(await Promise.all(tasks.map(statusOf)), ["done", "cancelled", "cancelled"]);
    await owner.refused("CLAIM_LOST", "task.heartbeat", held);
    assert.equal(await claim(), undefined);
  });

  it("erases every word of a task with its mount", async () => {
    const { owner, mount, create, claim } = await desk(server);
    const word = "zanzibar";
    const task = await create({ instructions: word, acceptance: [word] });
    await owner.ok("task.claim", { mount }, { key: "kept" });
    await owner.ok("task.ask", { task, question: word });
    await owner.ok("task.input", { task, text: word });
    await owner.ok("task.refine", { task, instructions: word });
    await owner.ok("task.complete", { ...(await claim()), result: word });
    await create({ title: word });
    const { task: running, run } = await claim();
    await owner.ok("task.load", { task: running, run });
    const { id: elsewhere } = await owner.ok("agent.mount", { imprintSlug: "scout", name: "other" });
    const before = await create({ mount: elsewhere });
    await create({ after: [before] });
    assert.notDeepEqual(await server.tracesOf(word), []);

    await owner.ok("agent.unmount", { mount });
    assert.deepEqual(await server.tracesOf(word), []);
    await owner.refused("NOT_FOUND", "task.show", { task });
    await owner.refused("NOT_FOUND", "task.complete", { task: running, run });
    assert.equal((await owner.ok("run.show", { run })).status, "ended");
    await owner.ok("task.complete", await claim({ mount: elsewhere }));
  });
});
