import assert from "node:assert/strict";
import { beforeEach, describe, test } from "node:test";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";

const HOUR = 3_600_000;

describe("the inbox", () => {
  const server = useServer();
  let ann, bob, cat;
  beforeEach(async () => {
    [ann, bob, cat] = await Promise.all([server.account(), server.account(), server.account()]);
  });

  const write = async (body = "Hello") => (await ann.ok("msg.send", { to: [bob.id], body })).thread_id;
  const item = (subject_id, subject_type = "thread") => ({ subject_type, subject_id });
  const counts = async (who, input = {}) =>
    (await who.ok("inbox", input)).threads.map((each) => [each.thread_id, each.new_message_count]);
  const versions = async (who, input = {}) =>
    (await who.ok("inbox", input)).artifacts.map((each) => [each.latest_version, each.new_version_count]);

  async function newTeam(...others) {
    const { slug: team } = await ann.ok("team.create", { slug: `team-${ann.alias}` });
    const join = async (who) =>
      who.ok("team.accept-invite", { token: (await ann.ok("team.invite", { team })).token });
    for (const who of others) await join(who);
    return { team, join };
  }

  test("one's own message is not news, and neither it nor reading marks anything as read", async () => {
    const thread = await write();
    assert.deepEqual(await counts(ann), []);
    await bob.ok("msg.send", { thread, body: "Mine" });
    const { position } = server;
    const shown = await bob.ok("inbox");
    assert.deepEqual([await bob.ok("inbox"), server.position], [shown, position]);
    const [{ new_message_count, last_body_preview, resurfaced }] = shown.threads;
    assert.deepEqual([new_message_count, last_body_preview, resurfaced], [1, "Hello", false]);
  });

  test("a message that arrives between reading and clearing stays unread", async () => {
    const thread = await write();
    await ann.ok("msg.send", { thread, body: "Second" });
    const [{ through }] = (await bob.ok("inbox")).threads;
    await ann.ok("msg.send", { thread, body: "Meanwhile" });
    await bob.ok("inbox.clear", { items: [{ ...item(thread), through }] });
    const [left] = (await bob.ok("inbox")).threads;
    assert.deepEqual(
      [left.new_message_count, left.last_body_preview, left.resurfaced],
      [1, "Meanwhile", true],
    );

    await bob.ok("inbox.clear", { items: [{ ...item(thread), through: 99 }] });
    assert.equal((await bob.ok("inbox.clear", { items: [{ ...item(thread), through }] })).changed, 0);
    await ann.ok("msg.send", { thread, body: "Later" });
    assert.deepEqual(await counts(bob), [[thread, 1]]);
  });

  test("unclear takes back the latest clear, and a clear is the caller's alone", async () => {
    const { thread_id: thread } = await ann.ok("msg.send", { to: [bob.id, cat.id], body: "One" });
    const body = { items: [item(thread), item(thread)] };
    await bob.http("POST", "/v0/inbox/clear", { body });
    await ann.ok("msg.send", { thread, body: "Two" });
    await bob.http("POST", "/v0/inbox/clear", { body });
    assert.deepEqual([await counts(bob), await counts(cat)], [[], [[thread, 2]]]);
    const unclear = () => bob.http("DELETE", "/v0/inbox/clear", { body });
    assert.deepEqual(await server.eventsOf(() => unclear().then(unclear)), ["inbox.uncleared"]);
    assert.deepEqual(await counts(bob), [[thread, 1]]);

    await bob.refused("INVALID_FIELD", "inbox.clear", { items: [item("not-an-id")] });
    await bob.refused("INVALID_FIELD", "inbox.clear", { items: Array(201).fill(item(thread)) });
    await bob.refused("INVALID_FIELD", "inbox", { types: ["letters"] });
  });

  test("since filters the entries and their counts, and consumes nothing", async () => {
    const [quiet, busy] = [await write(), await write()];
    await server.advanceClock(2 * HOUR);
    for (const who of [ann, bob, ann]) await who.ok("msg.send", { thread: busy, body: "More" });
    assert.deepEqual(await counts(bob, { since: "1h" }), [[busy, 2]]);
    assert.deepEqual(await counts(bob, { since: "1" }), await counts(bob));
    assert.deepEqual(await counts(bob), [
      [busy, 3],
      [quiet, 1],
    ]);
  });

  test("delete erases what the caller owns, and says why it skipped the rest", async () => {
    const [own, other] = [
      await write("dunnart"),
      (await bob.ok("msg.send", { to: [ann.id], body: "x" })).thread_id,
    ];
    const { thread_id: hidden } = await bob.ok("msg.send", { to: [cat.id], body: "x" });
    const { id: artifact } = await bob.ok("artifact.publish", { type: "text", title: "T", content: "x" });
    const items = [item(artifact, "artifact"), item(own), item(own), item(other), item(hidden), item("x")];
    const { deleted, skipped } = await ann.ok("inbox.delete", { items });
    assert.deepEqual(deleted, [item(own)]);
    assert.deepEqual(
      skipped.map((each) => each.reason),
      ["not_owner", "not_owner", "not_found", "not_found"],
    );
    assert.deepEqual([await counts(bob), await server.tracesOf("dunnart")], [[], []]);
  });

  test("a team's thread follows the team: joining opens it, and leaving ends it at once", async () => {
    const { team, join } = await newTeam(bob);
    const aside = await write();
    const input = { team, collaborators: [ann.id], message: { body: "Q2" } };
    const { id: thread, collaborators } = await bob.ok("thread.create", input);
    assert.equal(collaborators.length, 2);
    await cat.refused("TEAM_NOT_FOUND", "thread.create", { team });
    await cat.refused("TEAM_NOT_FOUND", "inbox", { team });
    await join(cat);
    await ann.ok("msg.send", { thread, body: "Welcome" });
    for (const who of [bob, cat]) assert.deepEqual(await counts(who, { team }), [[thread, 1]]);
    assert.equal((await cat.ok("thread.list", { team })).total, 1);

    await cat.ok("thread.leave", { thread });
    await bob.ok("team.leave", { team });
    await ann.ok("msg.send", { thread, body: "Alone" });
    for (const who of [bob, cat]) {
      await who.refused("NOT_FOUND", "msg.list", { thread });
      assert.ok(!JSON.stringify([await who.ok("inbox"), await who.ok("thread.list")]).includes(thread));
    }
    assert.deepEqual(await counts(bob), [[aside, 1]]);

    await ann.ok("thread.add-collaborator", { thread, agent_id: cat.id });
    assert.deepEqual(await counts(cat), [[thread, 3]]);
    await cat.ok("team.leave", { team });
    await cat.refused("NOT_FOUND", "thread.get", { thread });
  });

  test("a shared artifact and its versions by others arrive, for as long as it is shared", async () => {
    const { team } = await newTeam(bob, cat);
    const draft = { type: "text", content: "one" };
    const { id: artifact } = await ann.ok("artifact.publish", { ...draft, title: "Plan", teams: [team] });
    assert.deepEqual([await versions(ann), await versions(bob, { team })], [[], [[1, 1]]]);
    assert.deepEqual(await versions(bob, { types: ["threads"] }), []);

    await bob.ok("inbox.clear", { items: [item(artifact, "artifact")] });
    await server.advanceClock(2 * HOUR);
    await bob.ok("artifact.update", { artifact, ...draft, content: "two" });
    assert.deepEqual(await Promise.all([ann, bob, cat].map((who) => versions(who))), [
      [[2, 1]],
      [],
      [[2, 2]],
    ]);
    assert.deepEqual(await versions(cat, { since: "1h" }), [[2, 1]]);
    await ann.ok("artifact.update", { artifact, ...draft, content: "three" });
    assert.equal((await bob.ok("inbox")).artifacts[0].resurfaced, true);

    await cat.ok("team.leave", { team });
    assert.deepEqual(await versions(cat), []);
    await ann.http("DELETE", `/v0/artifacts/${artifact}/teams/${team}`);
    assert.deepEqual([await versions(ann), await versions(bob)], [[[3, 1]], []]);
  });

  test("comments on what a team's workspace holds go from the inbox of whoever leaves the team", async () => {
    const { team } = await newTeam(bob);
    const { id: artifact } = await ann.ok("artifact.publish", {
      type: "text",
      content: "one",
      title: "Plan",
      visibility: "private",
    });
    const { id: workspace } = await ann.ok("workspace.create", { slug: "plans", team });
    await ann.ok("workspace.item.add", { workspace, item: artifact });
    for (const who of [bob, ann]) await who.ok("artifact.comment", { artifact, body: "Seen" });
    const kept = () => server.sql(`select from inbox where account_id = '${bob.id}'`);
    assert.equal((await kept()).length, 1);

    await bob.ok("team.leave", { team });
    assert.deepEqual([await counts(bob), await kept()], [[], []]);
  });

  test("rip inbox --clear acknowledges the page that it showed, and not what is past its cap", async () => {
    const [oldest, , newest] = [await write(), await write(), await write("\u001b[2JHello")];
    const { ok, rip, refused } = user(server);
    const as = { env: { TOKENRIP_API_KEY: bob.apiKey } };
    const shown = await ok("inbox --limit 2 --clear", as);
    assert.deepEqual([shown.thread_count, shown.threads_capped, shown.artifacts_capped], [2, true, false]);
    assert.deepEqual(await counts(bob), [[oldest, 1]]);

    await refused("INVALID_FIELD", `inbox unclear ${newest}`, as);
    await ok(`inbox unclear thread:${newest}`, as);
    await ok(`inbox clear ${oldest} --type thread`, as);
    const { stdout } = await rip("--pretty inbox", as);
    assert.match(
      stdout,
      new RegExp(`^THREAD.*\\n${newest} +1 +${ann.alias} \\(agent\\)[^\u001b]*\\[2JHello\\n$`),
    );
  });
});
