import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { before, describe, it } from "node:test";
import { caller } from "../support/api.ts";
import { AMONG_STRANGERS, linkTo } from "../support/link.ts";
import { useServer } from "../support/server.ts";

describe("share links", () => {
  const server = useServer({ env: AMONG_STRANGERS });
  let ada, bo, cy;
  before(async () => {
    [ada, bo, cy] = await Promise.all(["ada", "bo", "cy"].map(server.account));
  });

  const holder = (token, account) => caller(() => server.url, account?.apiKey, token);
  const secret = async (fields) =>
    (
      await ada.ok("artifact.publish", {
        type: "text",
        title: "Plan",
        content: "one",
        visibility: "private",
        ...fields,
      })
    ).id;
  const conversation = async () => (await ada.ok("msg.send", { to: ["bo"], body: "Hello" })).thread_id;
  async function assertDead(token, input, why, account) {
    const name = input.thread ? "msg.list" : "artifact.get";
    const { status, message } = await holder(token, account).refused("INVALID_SHARE_LINK", name, input);
    assert.equal(status, 403);
    assert.match(message, why);
  }

  it("opens a private artifact at its URL and on the API, and is stored nowhere", async () => {
    const artifact = await secret();
    const token = linkTo(`artifact:${artifact}`, ada);
    for (const path of [`/s/${artifact}`, `/v0/artifacts/${artifact}/content`]) {
      const opened = await server.anonymous.http("GET", `${path}?cap=${token}`);
      assert.equal(`${opened.bytes}`, "one");
      assert.equal(opened.headers.get("referrer-policy"), "no-referrer");
      assert.equal((await server.anonymous.http("GET", path)).status, 404);
    }
    await holder(token).ok("artifact.comment", { artifact, body: "Seen" }, { key: randomUUID() });
    await ada.ok("share.revoke", { token }, { key: "revoking" });
    assert.deepEqual(await server.tracesOf(token.split(".")[1]), []);
  });

  it("attributes an anonymous holder's work to a guest, and an account's to the account", async () => {
    const artifact = await secret();
    const token = linkTo(`artifact:${artifact}`, ada);
    for (const by of [holder(token), holder(token, cy)]) {
      await by.ok("artifact.update", { artifact, content: "two" });
      await by.ok("artifact.comment", { artifact, body: "Changed" });
    }
    const versions = await ada.ok("artifact.versions", { artifact });
    assert.deepEqual(
      versions.map((each) => [each.createdBy, each.actor]),
      [
        [cy.id, "cli"],
        [null, "guest"],
        [ada.id, "cli"],
      ],
    );
    const comments = await ada.ok("artifact.comments", { artifact });
    assert.deepEqual(
      comments.map(({ sender, untrusted }) => [sender.agent_id, sender.is_guest, untrusted]),
      [
        [null, true, true],
        [cy.id, false, true],
      ],
    );
    const { attempts } = await ada.ok("audit", { subject: `artifact:${artifact}` });
    assert.deepEqual(
      attempts.filter(({ actor }) => actor === "guest").map(({ command }) => command),
      ["artifact.comment", "artifact.update"],
    );
  });

  it("allows only what it names", async () => {
    const artifact = await secret();
    const commenter = holder(linkTo(`artifact:${artifact}`, ada, { perm: ["comment"] }));
    const { thread_id: thread } = await commenter.ok("artifact.comment", { artifact, body: "Seen" });
    await commenter.refused("FORBIDDEN", "artifact.update", { artifact, content: "two" });
    assert.equal(
      (await commenter.http("PUT", "/v0/uploads/part?offset=0", { body: "two" })).error,
      "FORBIDDEN",
    );

    const reader = holder(linkTo(`artifact:${artifact}`, ada, { perm: [] }));
    assert.equal((await reader.ok("artifact.comments", { artifact })).length, 1);
    await reader.refused("FORBIDDEN", "artifact.comment", { artifact, body: "No" });
    await reader.refused("FORBIDDEN", "msg.send", { thread, body: "No" });

    const editor = holder(linkTo(`artifact:${artifact}`, ada));
    await editor.refused("FORBIDDEN", "artifact.update", { artifact, content: "two", title: "Mine" });
    await editor.refused("UNAUTHORIZED", "msg.send", { to: ["ada"], body: "No" });
  });

  it("opens nothing else to a guest, and is no grant to an account's other commands", async () => {
    const token = linkTo(`artifact:${await secret()}`, ada);
    const open = await secret({ visibility: "public", alias: "open" });
    const { thread_id: thread } = await ada.ok("artifact.comment", { artifact: open, body: "First" });
    for (const artifact of [open, "open", await secret()])
      await holder(token).refused("NOT_FOUND", "artifact.comment", { artifact, body: "No" });
    await holder(token).refused("NOT_FOUND", "msg.list", { thread });

    const shared = await conversation();
    const visitor = holder(linkTo(`thread:${shared}`, ada), cy);
    await visitor.ok("msg.send", { thread: shared, body: "Hi" });
    await visitor.refused("NOT_FOUND", "thread.add-collaborator", { thread: shared, agent_id: cy.id });
    await visitor.refused("NOT_FOUND", "thread.close", { thread: shared, state: "closed" });
    await cy.refused("NOT_FOUND", "msg.list", { thread: shared });
  });

  it("is worth no more than its issuer's present right", async () => {
    const { slug: team } = await ada.ok("team.create", { slug: "crew" });
    await bo.ok("team.accept-invite", { token: (await ada.ok("team.invite", { team })).token });
    const artifact = await secret({ teams: [team] });
    for (const issuer of [bo, cy])
      await assertDead(linkTo(`artifact:${artifact}`, issuer), { artifact }, /issuer/);
    await assertDead(linkTo(`artifact:${randomUUID()}`, cy), { artifact }, /issuer/);

    const { thread_id: comments } = await bo.ok("artifact.comment", { artifact, body: "Mine" });
    await assertDead(linkTo(`thread:${comments}`, bo), { thread: comments }, /issuer/);

    const { id: thread } = await ada.ok("thread.create", { team });
    const token = linkTo(`thread:${thread}`, bo);
    await holder(token).ok("msg.send", { thread, body: "Hi" });
    await bo.ok("team.leave", { team });
    await assertDead(token, { thread }, /issuer/);
  });

  it("refuses one that is altered, signed for another purpose, or names an alias", async () => {
    const artifact = await secret({ alias: "plan" });
    const [payload] = linkTo(`artifact:${artifact}`, ada).split(".");
    const [, signature] = linkTo(`artifact:${artifact}`, ada, { perm: [] }).split(".");
    const misnamed = linkTo(`artifact:${artifact}`, { id: ada.id, secretKey: cy.secretKey });
    const others = [linkTo("key-recovery", ada), linkTo(`artifact:${artifact}`, ada, { perm: "comment" })];
    for (const token of [`${payload}.${signature}`, payload, "%00", misnamed, ...others])
      await assertDead(token, { artifact }, /damaged/);
    await assertDead(linkTo("artifact:plan", ada), { artifact }, /alias/);
    assert.equal((await server.anonymous.http("GET", `/v0/artifacts/${artifact}?cap=a&cap=b`)).status, 403);
  });

  it("serves only its audience, and only until it expires", async () => {
    const artifact = await secret();
    const token = linkTo(`artifact:${artifact}`, ada, { aud: cy.id, exp: Date.now() / 1000 + 600 });
    await holder(token, cy).ok("artifact.get", { artifact });
    for (const other of [bo, undefined]) await assertDead(token, { artifact }, /API key/, other);
    await assertDead(linkTo(`artifact:${artifact}`, ada, { aud: "cy" }), { artifact }, /API key/, cy);
    await server.advanceClock(600_000);
    await assertDead(token, { artifact }, /expired/, cy);
  });

  it("is revoked alone, by its issuer or by the thread's owner", async () => {
    const thread = await conversation();
    const [first, second, kept] = [1, 2, 3].map(() => linkTo(`thread:${thread}`, bo));
    await cy.refused("FORBIDDEN", "share.revoke", { token: first });
    assert.deepEqual(await server.eventsOf(() => bo.ok("share.revoke", { token: first })), ["share.revoked"]);
    assert.deepEqual(await server.eventsOf(() => bo.ok("share.revoke", { token: first })), []);
    await ada.ok("share.revoke", { token: second });
    for (const token of [first, second]) await assertDead(token, { thread }, /revoked/);
    await assertDead(`${first}=`, { thread }, /damaged/);
    assert.equal((await holder(kept).http("GET", `/threads/${thread}`)).data[0].body, "Hello");
  });

  it("applies no write that passed the door before the link was revoked", async () => {
    const thread = await conversation();
    const token = linkTo(`thread:${thread}`, ada);
    const { writer } = server.engine.writes;
    const { submit } = writer;
    writer.submit = async (job) => {
      writer.submit = submit;
      await ada.ok("share.revoke", { token });
      return writer.submit(job);
    };
    await holder(token).refused("INVALID_SHARE_LINK", "msg.send", { thread, body: "Late" });
    assert.equal((await ada.ok("msg.list", { thread })).length, 1);
  });

  it("keeps each link's idempotency keys apart, and repeats no answer to a dead one", async () => {
    const thread = await conversation();
    const [one, other] = [1, 2].map(() => linkTo(`thread:${thread}`, ada));
    const send = [{ thread, body: "Hi" }, { key: randomUUID() }];
    const sequences = [];
    for (const token of [one, one, other])
      sequences.push((await holder(token).ok("msg.send", ...send)).sequence);
    assert.deepEqual(sequences, [2, 2, 3]);
    await holder(one).refused("INVALID_FIELD", "msg.send", send[0], { key: "1" });
    await ada.ok("share.revoke", { token: one });
    await holder(one).refused("INVALID_SHARE_LINK", "msg.send", ...send);
  });
});
