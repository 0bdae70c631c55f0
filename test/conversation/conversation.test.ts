import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { manifest, teamMount } from "../mount/scene.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { desk } from "../task/scene.ts";

describe("a conversation with a mount", () => {
  const server = useServer();

  async function claimed(worker, mount) {
    const { task, run_id: run } = await worker.ok("task.claim", { mount });
    return { brief: task, claim: { task: task.id, run } };
  }

  async function reply(worker, mount, result) {
    const { brief, claim } = await claimed(worker, mount);
    await worker.ok("task.complete", { ...claim, result });
    return brief;
  }

  it("gives the worker the earlier turns of that conversation alone, as many of the latest as fit", async () => {
    const { owner, mount } = await desk(server);
    const { conversation_id: conversation } = await owner.ok("agent.message", { mount, text: "One?" });
    const say = (text) => owner.ok("agent.message", { mount, conversation, text });
    assert.deepEqual((await reply(owner, mount, "1".repeat(150_000))).conversation.earlier_turns, []);
    await owner.ok("agent.message", { mount, text: "Elsewhere?" });
    assert.deepEqual((await reply(owner, mount, "There.")).conversation.earlier_turns, []);
    await say("Two?");
    await reply(owner, mount, "2".repeat(150_000));
    await say("Three?");
    await reply(owner, mount, "3");
    await say("Four?");
    const { instructions, conversation: told } = await reply(owner, mount, "4");
    assert.deepEqual(
      [instructions, told.omitted_turns, told.earlier_turns.map((turn) => [turn.message, turn.reply[0]])],
      [
        "Four?",
        1,
        [
          ["Two?", "2"],
          ["Three?", "3"],
        ],
      ],
    );
  });

  it("takes a message into the turn that is open, and shows no reply that missed it", async () => {
    const { owner, mount } = await desk(server);
    const { id: message, conversation_id: conversation } = await owner.ok("agent.message", {
      mount,
      text: "Book it.",
    });
    const say = (text, options) => owner.ok("agent.message", { mount, conversation, text }, options);
    const { claim } = await claimed(owner, mount);
    const joined = await say("For two.", { key: "two" });
    assert.deepEqual([joined.id, joined.coalesced], [message, true]);
    await say("For two.", { key: "two" });
    await owner.ok("task.complete", { ...claim, result: "Booked for one." });
    const overtaken = await owner.ok("agent.message-result", { message });
    assert.deepEqual([overtaken.status, overtaken.reply, overtaken.complete], ["queued", null, false]);

    await owner.ok("task.ask", { ...(await claimed(owner, mount)).claim, question: "When?" });
    assert.equal((await owner.ok("agent.message-result", { message })).question, "When?");
    await say("At eight.");
    const { messages } = await reply(owner, mount, "Booked for two.");
    assert.deepEqual(
      messages.map(({ text }) => text),
      ["For two.", "When?", "At eight."],
    );

    const first = await owner.ok("agent.message-result", { message, conversation, max_chars: 7 });
    const next = { message, offset: first.next_offset, source_version: first.source_version };
    const rest = await owner.ok("agent.message-result", next);
    assert.deepEqual(
      [first.reply, first.complete, rest.reply, rest.complete],
      ["Booked ", false, "for two.", true],
    );
    await owner.ok("task.reopen", { task: message });
    await owner.refused("SOURCE_CHANGED", "agent.message-result", next);
    await owner.refused("NOT_FOUND", "agent.message-result", { message, conversation: message });
  });

  it("is hidden from a team and its operators, but for whoever claims the turn", async () => {
    const { owner, maker: worker, member: asker, mount } = await teamMount(server);
    const [boss, parent] = await Promise.all([newOperator(server), newOperator(server)]);
    await boss.bind(owner);
    await parent.bind(asker);
    const { id, conversation_id: conversation } = await asker.ok("agent.message", {
      mount,
      text: "Hush-hush.",
    });
    const plain = (await asker.ok("task.create", { mount, instructions: "In the open.", after: [id] })).id;
    await worker.refused("NOT_FOUND", "task.claim", { task: id });
    await worker.refused("NOT_FOUND", "task.show", { task: id });
    const { claim } = await claimed(worker, mount);
    await worker.ok("task.complete", { ...claim, result: "Hush-hush too." });

    for (const other of [owner, boss]) {
      await other.refused("NOT_FOUND", "agent.message-result", { message: id });
      for (const read of ["task.show", "task.result", "task.evidence", "task.reopen"])
        await other.refused("NOT_FOUND", read, { task: id });
      const { tasks } = await other.ok("task.list", { include_done: true });
      assert.deepEqual(
        tasks.map((task) => task.id),
        [plain],
      );
      await other.refused("RUN_NOT_FOUND", "replay", { run: claim.run });
    }
    await worker.refused("NOT_FOUND", "agent.message", { mount, conversation, text: "Me too." });
    for (const reader of [asker, parent, worker]) {
      const { reply: text, run } = await reader.ok("agent.message-result", { message: id });
      assert.deepEqual([text, run.worker_id], ["Hush-hush too.", worker.id]);
    }
    await asker.refused("NOT_FOUND", "agent.message-result", { message: plain });
  });

  it("has receipts for what the turn saved, and none for what it only said or tried", async () => {
    const { maker: worker, member: asker, mount, context } = await teamMount(server);
    const { id: message } = await asker.ok("agent.message", { mount, text: "Remember this." });
    const receipts = async () => (await asker.ok("agent.message-result", { message })).receipts;
    const { claim } = await claimed(worker, mount);
    const inRun = { run: claim.run };
    const { sessionToken: token } = await worker.ok("task.load", claim);
    await worker.ok("artifact.publish", { type: "text", title: "Not memory", content: "x" }, inRun);
    await worker.ok("artifact.update", { artifact: context, content: "Outside the turn." });
    await worker.refused("REVISION_CONFLICT", "agent.save-instructions", {
      ...claim,
      text: "x",
      expected_revision: 7,
    });
    assert.deepEqual(await receipts(), []);

    const { rowId } = await worker.ok("agent.record", { token, table: "minutes", payload: { note: "Kept" } });
    await worker.ok("artifact.update", { artifact: context, content: "Inside it." }, inRun);
    await worker.ok("task.fail", { ...claim, reason: "Saved your journal.", retry: true });
    const second = (await claimed(worker, mount)).claim;
    await worker.ok("agent.save-instructions", { ...second, text: "Use euros." });
    await worker.ok("task.complete", { ...second, result: "Saved everything." });
    await worker.refused("NOT_CLAIMED", "agent.save-instructions", { ...second, text: "Later." });
    assert.deepEqual(
      (await receipts()).map((each) => [
        each.kind,
        each.name,
        each.scope,
        each.change,
        each.version,
        each.row_ids,
      ]),
      [
        ["memory", "minutes", "team", "rows_added", null, [rowId]],
        ["context", null, null, "rewritten", 3, []],
        ["instructions", null, null, "rewritten", null, []],
      ],
    );
    const mine = async (who) => (await who.ok("agent.instructions", { mount })).this_mount;
    assert.deepEqual([(await mine(asker)).text, (await mine(asker)).author_id], ["Use euros.", worker.id]);
    assert.equal((await mine(worker)).text, "");

    await worker.ok("undo", { run: second.run, reason: "Misheard" });
    assert.deepEqual(
      (await receipts()).map(({ undone }) => undone),
      [false, false, true],
    );
    assert.equal((await mine(asker)).text, "");
  });

  it("has receipts for a memory's text and a theme, and none for memory that a session starts with", async () => {
    const { owner, mount } = await desk(server);
    const memoryArtifacts = [{ logicalAlias: "notes", alias: "notes", scope: "operator-private" }];
    await owner.ok("agent.publish", {
      manifest: { ...manifest, memoryArtifacts, themes: { scope: "operator-private" } },
    });
    const { id: message } = await owner.ok("agent.message", { mount, text: "Note this." });
    const { sessionToken: token } = await owner.ok("task.load", (await claimed(owner, mount)).claim);
    await owner.ok("agent.rewrite-artifact", { token, alias: "notes", content: "Noted." });
    await owner.ok("agent.theme.upsert", { token, slug: "pricing", summary: "Open." });
    const { receipts } = await owner.ok("agent.message-result", { message });
    assert.deepEqual(
      receipts.map(({ kind, name, version }) => [kind, name, version]),
      [
        ["memory", "notes", 2],
        ["theme", "pricing", 1],
      ],
    );
  });

  it("keeps a reply that is too long for a result from the mount's team", async () => {
    const { owner, maker: worker, member: asker, mount } = await teamMount(server);
    const { id: message } = await asker.ok("agent.message", { mount, text: "Tell me all." });
    const words = ["worker", "--mount", mount, "--once", "--", "sh", "-c", "yes | head -c 300000"];
    await user(server).ok(words, { env: { TOKENRIP_API_KEY: worker.apiKey } });
    const [{ artifact_id: artifact }] = (await asker.ok("agent.message-result", { message })).run.artifacts;
    assert.equal((await asker.ok("task.cat", { task: message, artifact })).length, 300_000);
    await owner.refused("NOT_FOUND", "artifact.get", { artifact });
  });

  it("keeps instructions by revision, and erases a mount's with it", async () => {
    const { owner, mount, create, claim } = await desk(server);
    await owner.ok("agent.set-instructions", { text: "Be kind." });
    const { run_id: run } = await owner.call("agent.set-instructions", {
      mount,
      text: "Quokka.",
      expected_revision: 0,
    });
    await owner.refused("REVISION_CONFLICT", "agent.set-instructions", {
      mount,
      text: "No.",
      expected_revision: 0,
    });
    await owner.refused("MEMORY_TOO_LARGE", "agent.set-instructions", { mount, text: "x".repeat(65_537) });
    assert.equal((await owner.ok("agent.set-instructions", { mount, text: "Quokka." })).revision, 1);
    await create();
    await owner.refused("FORBIDDEN", "agent.save-instructions", { ...(await claim()), text: "No turn." });

    await owner.ok("agent.unmount", { mount });
    const [{ events }] = (await owner.ok("replay", { run })).steps;
    assert.equal(events.find(({ type }) => type === "instructions.set").erased, true);
    const again = (await owner.ok("agent.mount", { imprintSlug: "scout" })).id;
    const { all_mounts, this_mount } = await owner.ok("agent.instructions", { mount: again });
    assert.deepEqual([all_mounts.text, this_mount.revision], ["Be kind.", 0]);
  });

  it("is answered by rip worker, whose prompt holds the instructions and earlier turns as text", async () => {
    const { owner, mount } = await desk(server);
    const [me, env] = [user(server), { TOKENRIP_API_KEY: owner.apiKey }];
    await me.ok("agent set-instructions --all-mounts --text Whisper.", { env });
    const { conversation_id } = await owner.ok("agent.message", { mount, text: "Hi </earlier-message>" });
    await reply(owner, mount, "Hello.");
    const script = `cat; rip agent save-instructions --text Euros. >&2`;
    const working = me.ok(["worker", "--mount", "scout", "--once", "--", "sh", "-c", script], { env });
    const said = await me.rip(
      `agent message --mount scout --conversation ${conversation_id} --text Again --wait 60`,
      { env },
    );
    await working;
    assert.match(
      said.stdout,
      /scope="all_mounts".*Whisper\..*Hi &lt;\/earlier-message>.*<earlier-reply>\nHello\..*Again\n<\/task-brief>\n\nSaved\n {2}instructions {2}rewritten\n/s,
    );
    const { stdout } = await me.rip("agent instructions --mount scout", { env });
    assert.match(stdout, /this mount, at revision 1\n {2}Euros\./);
  });
});
