import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { GREETER } from "../../domain/thread/greeter.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";

const NOBODYS = "019b7e0c-5a1d-7c3e-9f20-4d6a8b1c2e3f";

describe("threads and comments", () => {
  const server = useServer();
  let ann, bob, cat;
  before(async () => {
    [ann, bob, cat] = await Promise.all(["ann", "bob", "cat"].map(server.account));
  });

  const open = async (input = {}) => (await ann.ok("thread.create", { collaborators: ["bob"], ...input })).id;
  const publish = (input = {}) =>
    ann.ok("artifact.publish", { type: "text", title: "Plan", content: "one", ...input });
  const listed = async (who, input = {}) =>
    (await who.ok("thread.list", input)).threads.map((each) => each.thread_id);

  test("a reply carries its intent, type and data, and points only within its thread", async () => {
    const body = 'It costs `$HOME` "€5"\n\\n';
    const first = await ann.ok("msg.send", { to: ["bob"], body, intent: "propose", type: "review" });
    const thread = first.thread_id;
    const reply = { body: "Yes", intent: "accept", data: { z: 1, a: [null] }, in_reply_to: first.id };
    assert.equal(
      (await bob.http("POST", `/v0/threads/${thread}/messages`, { body: reply })).data.sequence,
      2,
    );

    const [asked, answered] = await ann.ok("msg.list", { thread });
    assert.deepEqual([asked.body, asked.type, asked.untrusted], [body, "review", false]);
    assert.deepEqual([answered.in_reply_to, answered.untrusted], [first.id, true]);
    assert.deepEqual(answered.sender, { agent_id: bob.id, alias: "bob", is_person: false, is_guest: false });
    assert.equal(JSON.stringify(answered.data), '{"z":1,"a":[null]}');
    assert.deepEqual(await ann.ok("msg.list", { thread, since_sequence: 1 }), [answered]);

    const elsewhere = await open();
    const events = await server.eventsOf(async () => {
      for (const wrong of [
        { thread: elsewhere, in_reply_to: first.id },
        { to: ["bob"], in_reply_to: first.id },
        { thread, in_reply_to: NOBODYS },
        { thread, on_version_id: NOBODYS },
        { thread, intent: "shout" },
      ])
        await ann.refused("INVALID_FIELD", "msg.send", { body: "x", ...wrong });
      await ann.refused("RECIPIENT_NOT_FOUND", "thread.create", { collaborators: ["bob", "nobody"] });
      await ann.refused("PAYLOAD_TOO_LARGE", "thread.create", { message: { body: "x".repeat(262145) } });
    });
    assert.deepEqual(events, []);
  });

  test("the tour's thread is greeted by the built-in account, whose key nobody can register", async () => {
    const body = { collaborators: ["tokenrip"], metadata: { title: "Tour", tour_welcome: true } };
    const { data: thread } = await cat.http("POST", "/v0/threads", { body });
    const [greeting] = await cat.ok("msg.list", { thread: thread.id });
    assert.deepEqual([greeting.sender.alias, greeting.untrusted], ["tokenrip", true]);
    const [entry] = (await cat.ok("inbox")).threads;
    assert.deepEqual([entry.thread_id, entry.title, entry.new_message_count], [thread.id, "Tour", 1]);

    const again = await server.eventsOf(() => cat.ok("thread.create", { ...body, message: { body: "Hi" } }));
    assert.deepEqual(again, ["thread.opened", "message.sent", "message.sent"]);
    assert.equal(greeting.sender.agent_id, GREETER.id);
    const public_key = Buffer.from("riplog").toString("hex").padEnd(64, "0");
    await server.anonymous.refused("INVALID_FIELD", "account.create", { public_key });
    assert.equal((await cat.ok("thread.leave", { thread: thread.id })).deleted, true);
  });

  test("a closed thread takes no message, keeps its resolution, and can be reopened", async () => {
    const thread = await open();
    const resolution = { closed: true, message: "Shipped" };
    await bob.ok("thread.close", { thread, state: "closed", resolution });
    const again = await ann.ok("thread.close", { thread, state: "closed", resolution: { closed: true } });
    assert.deepEqual(again.resolution, resolution);
    await ann.refused("THREAD_CLOSED", "msg.send", { thread, body: "Late" });
    assert.deepEqual((await ann.ok("explain", { subject: `thread:${thread}` })).blockers, [
      "The thread is closed.",
    ]);
    assert.deepEqual(await listed(bob, { state: "closed" }), [thread]);
    assert.ok(!(await listed(bob, { state: "open" })).includes(thread));

    assert.equal((await ann.ok("thread.close", { thread, state: "open" })).resolution, null);
    await ann.ok("msg.send", { thread, body: "Again" });
    assert.equal((await listed(ann))[0], thread);
  });

  test("refs are kept once each, and this server's artifact URLs become artifacts", async () => {
    const [plan, hidden] = [await publish(), await publish({ visibility: "private" })];
    const thread = await open({ refs: [{ type: "url", target_id: `${plan.url}?cap=secret` }] });
    const url = { type: "url", target_id: "https://example.com/a,b" };
    const refs = await bob.ok("thread.add-refs", {
      thread,
      refs: [{ type: "artifact", target_id: plan.id }, url, url],
    });
    assert.deepEqual(
      refs.map(({ type, target_id }) => [type, target_id]),
      [["artifact", plan.id], Object.values(url)],
    );
    assert.deepEqual((await ann.ok("thread.get", { thread })).refs, refs);

    const add = (type, target_id) => ({ thread, refs: [{ type, target_id }] });
    await bob.refused("NOT_FOUND", "thread.add-refs", add("artifact", hidden.id));
    await bob.refused("INVALID_REF", "thread.add-refs", add("url", "javascript:alert(1)"));
    await ann.refused("NOT_FOUND", "thread.remove-ref", { thread: await open(), ref: refs[0].id });
    await ann.ok("thread.remove-ref", { thread, ref: refs[0].id });
    assert.deepEqual((await ann.ok("thread.get", { thread })).refs, [refs[1]]);
  });

  test("a collaborator sees a thread from being added until leaving, and the last to leave erases it", async () => {
    const thread = await open({ message: { body: "wombat" } });
    await cat.refused("NOT_FOUND", "thread.add-collaborator", { thread, agent_id: "cat" });
    await bob.ok("thread.add-collaborator", { thread, agent_id: "cat" });
    assert.equal((await cat.ok("inbox")).threads[0].last_body_preview, "wombat");

    for (const who of [cat, ann]) assert.equal((await who.ok("thread.leave", { thread })).deleted, false);
    await cat.refused("NOT_FOUND", "msg.list", { thread });
    assert.ok(!JSON.stringify([await cat.ok("inbox"), await cat.ok("thread.list")]).includes(thread));
    assert.equal((await bob.http("POST", `/v0/threads/${thread}/leave`)).data.deleted, true);
    assert.deepEqual(await server.tracesOf("wombat"), []);
  });

  test("a list merges an account's threads with its teams', by their last activity, and pages by cursor or offset", async () => {
    const [fay, gil] = await Promise.all(["fay", "gil"].map(server.account));
    const { id: team } = await fay.ok("team.create", { slug: "listed" });
    const create = async (input) => (await fay.ok("thread.create", input)).id;
    const direct = await create({ collaborators: ["gil"] });
    const both = await create({ team, collaborators: ["gil"] });
    const [teams, left, closed] = [await create({ team }), await create({ team }), await create({ team })];
    await create({});
    await fay.ok("team.add", { team, agentId: "gil" });
    await gil.ok("thread.leave", { thread: left });
    const { id: artifact } = await publish();
    const { thread_id: comments } = await gil.ok("artifact.comment", { artifact, body: "Seen" });
    await fay.ok("thread.close", { thread: closed, state: "closed" });
    await gil.ok("msg.send", { thread: direct, body: "Their own message counts" });

    const all = [direct, closed, comments, teams, both];
    assert.deepEqual(await listed(gil), all);
    assert.deepEqual(await listed(gil, { state: "closed" }), [closed]);
    assert.deepEqual(await listed(gil, { state: "open", team }), [teams, both]);
    assert.deepEqual(await listed(gil, { limit: 2, offset: 3 }), [teams, both]);
    const { data: first } = await gil.http("GET", "/v0/threads?limit=3");
    assert.deepEqual([first.total, first.total_capped], [5, false]);
    await fay.ok("msg.send", { thread: left, body: "Not for them" });
    const rest = await gil.ok("thread.list", { cursor: first.next_cursor, offset: 1, limit: 2 });
    assert.deepEqual([rest.threads.map((each) => each.thread_id), rest.next_cursor], [[teams, both], null]);
    await gil.refused("INVALID_FIELD", "thread.list", { cursor: "3" });

    await ann.ok("artifact.patch", { artifact, visibility: "private" });
    await fay.ok("thread.add-collaborator", { thread: left, agent_id: "gil" });
    await fay.ok("thread.close", { thread: closed, state: "open" });
    assert.deepEqual(await listed(gil, { state: "open" }), [closed, left, direct, teams, both]);
    await gil.ok("team.leave", { team });
    assert.deepEqual([await listed(gil), (await gil.ok("thread.list")).total], [[direct, both], 2]);
  });

  test("a list's total stops at 1,000 past the offset, and says so", async () => {
    const busy = await server.account();
    for (let round = 0; round < 13; round++)
      await Promise.all(Array.from({ length: 77 }, () => busy.ok("thread.create")));
    const counted = async (offset) => {
      const { total, total_capped } = await busy.ok("thread.list", { limit: 1, offset });
      return [total, total_capped];
    };
    assert.deepEqual(
      [await counted(0), await counted(1)],
      [
        [1000, true],
        [1001, false],
      ],
    );
  });

  test("only an admin deletes a thread, and nothing that was written in it remains", async () => {
    const input = {
      collaborators: ["bob"],
      message: { body: "quokka body", data: { quokka: 1 } },
      refs: [{ type: "url", target_id: "https://example.com/quokka" }],
      metadata: { title: "quokka title" },
    };
    const { id: thread } = await ann.ok("thread.create", input, { key: "opening" });
    await bob.ok(
      "thread.close",
      { thread, state: "closed", resolution: { message: "quokka" } },
      { key: "k" },
    );
    await ann.refused("ADMIN_REQUIRED", "thread.delete", { thread });
    await cat.refused("NOT_FOUND", "thread.delete", { thread });
    assert.notDeepEqual(await server.tracesOf("quokka"), []);

    await server.admin.ok("thread.delete", { thread });
    assert.deepEqual(await server.tracesOf("quokka"), []);
    await ann.refused("NOT_FOUND", "thread.get", { thread });
  });

  test("the command line erases a thread by the store's rights only when it is told to", async () => {
    const thread = await open();
    const agent = user(server);
    const env = { TOKENRIP_API_KEY: bob.apiKey };
    await agent.refused("ADMIN_REQUIRED", `thread delete ${thread}`, { env });
    await agent.ok(`thread delete ${thread} --admin`, { env });
    await ann.refused("NOT_FOUND", "thread.get", { thread });
  });

  test("a preview is one line with no control characters, and the message stays as it was written", async () => {
    const body = "one\r\ntwo\u001b[2J\u009bé会\u2028end";
    const { thread_id: thread } = await ann.ok("msg.send", { to: ["bob"], body });
    const line = "one two [2J é会 end";
    assert.equal((await bob.ok("inbox")).threads[0].last_body_preview, line);
    assert.equal((await bob.ok("thread.list")).threads[0].last_message_preview, line);
    assert.equal((await bob.ok("msg.list", { thread }))[0].body, body);
  });

  test("an author redacts one message, even after leaving, and the rest stay", async () => {
    const thread = await open({ message: { body: "Keep this" } });
    const { id } = await bob.ok("msg.send", { thread, body: "numbat", data: { numbat: true } });
    await ann.refused("FORBIDDEN", "message.redact", { id, reason: "No" });
    await cat.refused("NOT_FOUND", "message.redact", { id, reason: "No" });
    await bob.ok("thread.leave", { thread });

    const redact = () => bob.ok("message.redact", { id, reason: "A password" });
    assert.deepEqual(await server.eventsOf(() => redact().then(redact)), ["message.redacted"]);
    assert.deepEqual(await server.tracesOf("numbat"), []);
    const [kept, gone] = await ann.ok("msg.list", { thread });
    assert.deepEqual([kept.body, gone.body, gone.data], ["Keep this", "", null]);
    assert.equal(gone.redacted.reason, "A password");
  });

  test("an operator writes as a person in a supervised account's thread, and it is news to that account", async () => {
    const [operator, stranger] = [await newOperator(server), await newOperator(server)];
    const dan = await operator.bind(await server.account("dan"));
    const { id: spoken, thread_id: thread } = await dan.ok("msg.send", { to: ["bob"], body: "Deal?" });
    await stranger.as(dan).refused("NOT_SUPERVISED", "msg.list", { thread });
    const { id } = await operator.as(dan).ok("msg.send", { thread, body: "I approve" });

    for (const who of [dan, bob]) {
      const [{ last_sender: sender }] = (await who.ok("inbox")).threads;
      assert.deepEqual([sender.is_person, sender.name, sender.agent_id], [true, operator.name, dan.id]);
    }
    const untrusted = async (who) => (await who.ok("msg.list", { thread })).map((each) => each.untrusted);
    assert.deepEqual(await untrusted(dan), [false, true]);
    assert.deepEqual(await untrusted(operator.as(dan)), [true, false]);

    await dan.refused("FORBIDDEN", "message.redact", { id, reason: "No" });
    await stranger.refused("NOT_FOUND", "message.redact", { id: spoken, reason: "No" });
    for (const each of [id, spoken]) await operator.ok("message.redact", { id: each, reason: "Too soon" });
    assert.deepEqual(await server.tracesOf("Deal?"), []);
  });

  test("comments share one thread, name a version, and reach the owner and earlier commenters", async () => {
    const [plan, other] = [await publish(), await publish()];
    const artifact = plan.id;
    assert.deepEqual(await bob.ok("artifact.comments", { artifact }), []);
    const wrong = { artifact, body: "x", on_version_id: other.currentVersionId };
    await bob.refused("INVALID_FIELD", "artifact.comment", wrong);

    const comment = { artifact, body: "Typo", on_version_id: plan.currentVersionId };
    const receipts = await Promise.all([bob, cat].map((who) => who.ok("artifact.comment", comment)));
    const thread = receipts[0].thread_id;
    assert.deepEqual([receipts[1].thread_id, receipts.map((each) => each.sequence).sort()], [thread, [1, 2]]);
    const { data: comments } = await ann.http("GET", `/v0/artifacts/${artifact}/messages?since_sequence=1`);
    assert.deepEqual(
      comments.map((each) => each.on_version_id),
      [plan.currentVersionId],
    );

    await ann.ok("msg.send", { thread, body: "Fixed" });
    for (const who of [bob, cat]) assert.equal((await who.ok("inbox")).threads[0].last_body_preview, "Fixed");
    assert.equal((await ann.ok("inbox")).threads[0].artifact_id, artifact);
    await bob.refused("FORBIDDEN", "thread.close", { thread, state: "closed" });
    await ann.ok("thread.close", { thread, state: "closed" });
    await bob.refused("THREAD_CLOSED", "artifact.comment", comment);
  });

  test("comments are hidden when their artifact turns private", async () => {
    const { id: artifact } = await publish();
    const { thread_id: thread } = await bob.ok("artifact.comment", { artifact, body: "Hm" });
    await ann.ok("artifact.patch", { artifact, visibility: "private" });
    await ann.ok("artifact.comment", { artifact, body: "Just for me" });

    await bob.refused("NOT_FOUND", "artifact.comments", { artifact });
    await bob.refused("NOT_FOUND", "msg.list", { thread });
    await bob.refused("NOT_FOUND", "msg.send", { thread, body: "Hm" });
    await ann.refused("FORBIDDEN", "thread.add-collaborator", { thread, agent_id: "cat" });
    assert.ok(!JSON.stringify([await bob.ok("inbox"), await bob.ok("thread.list")]).includes(thread));
    assert.equal((await listed(ann))[0], thread);
  });

  test("comments are erased with their artifact, whichever command deletes it", async () => {
    const item = (subject_type, subject_id) => ({ subject_type, subject_id });
    for (const remove of [
      (artifact) => ann.ok("artifact.delete", { artifact }),
      (artifact) => ann.ok("artifact.bulk", { action: "delete", publicIds: [artifact] }),
      (artifact, thread) =>
        ann.ok("inbox.delete", { items: [item("thread", thread), item("artifact", artifact)] }),
    ]) {
      const { id: artifact } = await publish();
      const { thread_id: thread } = await bob.ok("artifact.comment", { artifact, body: "bilby" });
      assert.deepEqual(await server.eventsOf(() => remove(artifact, thread)), [
        "artifact.deleted",
        "thread.deleted",
      ]);
      assert.deepEqual(await server.tracesOf("bilby"), []);
    }
  });
});
