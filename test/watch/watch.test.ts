import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, it } from "node:test";
import { operationNamed } from "../../src/catalog.ts";
import { newOperator } from "../support/operators.ts";
import { RIP, user } from "../support/rip.ts";
import { eventually } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { waitersOn, watching } from "../support/watch.ts";

describe("waking", () => {
  const server = useServer();
  const accounts = (count) => Promise.all(Array.from({ length: count }, () => server.account()));
  const send = (from, to, body = "hello") => from.call("msg.send", { to: [to.id], body });

  it("wakes a waiter for another's message, and makes no query for it before then", async (t) => {
    const [ann, bob, cat] = await accounts(3);
    const queries = t.mock.method(server.engine.store.db, "query");
    const inboxReads = () =>
      queries.mock.calls.filter((call) => /from inbox,/.test(call.arguments[0].text)).length;
    const waiting = bob.call("inbox", { wait: 60 });
    await eventually(() => inboxReads() === 2);
    await send(bob, ann);
    await send(ann, cat);
    const sent = await send(ann, bob);
    const { data, position } = await waiting;
    assert.deepEqual(
      [data.timed_out, data.threads[0].thread_id, position],
      [false, sent.data.thread_id, sent.position],
    );
    assert.equal(inboxReads(), 4);
    assert.equal((await bob.ok("inbox", { wait: 60 })).thread_count, 1);
    await waitersOn(server, 0);
  });

  it("frees the waiter of a client that hangs up, and refuses one whose key is revoked", async () => {
    const [bob] = await accounts(1);
    const { api_key } = await bob.ok("auth.keys.create", { name: "spare" });
    const wait = (signal) =>
      fetch(`${server.url}/v0/inbox?wait=60`, { headers: { authorization: `Bearer ${api_key}` }, signal });
    const hangUp = new AbortController();
    const [, refused] = [wait(hangUp.signal).catch(() => {}), wait()];
    const stream = await watching(server, { apiKey: api_key });
    await waitersOn(server, 3);
    hangUp.abort();
    await waitersOn(server, 2);
    await Promise.all([once(stream.response, "end"), bob.ok("auth.keys.revoke", { key: "spare" })]);
    assert.equal((await refused).status, 401);
    await waitersOn(server, 0);
    await bob.refused("INVALID_FIELD", "inbox", { wait: 3601 });
  });

  it("streams only the structure of what the caller has a grant to, for as long as they have it", async () => {
    const [ann, bob, cat] = await accounts(3);
    await ann.ok("team.create", { slug: "crew" });
    await bob.ok("team.accept-invite", { token: (await ann.ok("team.invite", { team: "crew" })).token });
    const from = server.position;
    const [stream, strangers] = [await watching(server, bob), await watching(server, cat)];
    const { id } = await ann.ok("artifact.publish", {
      type: "text",
      title: "Plan",
      content: "Zebra",
      teams: ["crew"],
    });
    await ann.ok("artifact.star", { artifact: id });
    await ann.ok("artifact.publish", { type: "text", title: "Open", content: "Zebra", visibility: "public" });
    await bob.ok("msg.send", { to: [ann.id], body: "Zebra" });
    const types = await stream.through((await send(ann, bob, "Zebra")).position);
    assert.deepEqual(
      stream.lines.map(({ command }) => command),
      ["artifact.publish", "msg.send"],
    );
    assert.ok(types.includes("artifact.shared") && types.includes("message.sent"));
    assert.doesNotMatch(JSON.stringify(stream.lines), /Zebra|Plan/);

    await bob.ok("team.leave", { team: "crew" });
    await ann.ok("artifact.update", { artifact: id, content: "More" });
    const last = (await ann.call("msg.send", { to: [bob.id, cat.id], body: "Bye" })).position;
    const replay = await watching(server, bob, `?from=${from}&own=true`);
    for (const each of [stream, strangers, replay]) await each.through(last);
    assert.equal(stream.lines.length, 3);
    assert.equal(strangers.lines.length, 1);
    assert.deepEqual(
      replay.lines.map(({ command }) => command),
      ["msg.send", "msg.send", "team.leave", "msg.send"],
    );
    const resumed = await watching(server, bob, "?from=0", { "last-event-id": last - 1 });
    await resumed.through(last);
    assert.equal(resumed.lines.length, 1);
    for (const each of [stream, strangers, replay, resumed]) each.close();
    await waitersOn(server, 0);
  });

  it("rings an operator for their own accounts alone, with no query, until those change", async (t) => {
    const [ann, bob, cat, dan] = await accounts(4);
    const operator = await newOperator(server);
    await operator.bind(ann);
    const follow = () => watching(server, operator, "", {}, "/v0/operators/me/watch");
    const stream = await follow();
    const rung = (position) => eventually(() => stream.lines.at(-1)?.position === position);
    const queries = t.mock.method(server.engine.store.db, "query");
    await send(bob, cat);
    const positions = [];
    for (const act of [
      () => send(bob, ann),
      () => send(ann, cat),
      () => ann.call("team.leave", { team: "none" }),
    ]) {
      positions.push({ position: (await act()).position });
      await send(cat, dan);
      await rung(positions.at(-1).position);
    }
    assert.deepEqual(stream.lines, positions);
    const texts = queries.mock.calls.map((call) => call.arguments[0].text);
    assert.doesNotMatch(texts.join(), /select commit from|as own/);

    await Promise.all([once(stream.response, "end"), operator.bind(dan)]);
    const next = await follow();
    await send(cat, dan);
    await eventually(() => next.lines.length === 1);
    await Promise.all([once(next.response, "end"), operator.ok("operator.logout")]);
    assert.equal(next.lines.length, 1);
    await waitersOn(server, 0);
  });

  it("reads no further into the log than a stalled reader has taken", async (t) => {
    const [ann, bob] = await accounts(2);
    const thread = (await send(ann, bob)).data.thread_id;
    const credentials = { actor: "cli", apiKey: bob.apiKey };
    const { body } = await server.engine.call(operationNamed("watch"), {
      input: {},
      credentials,
      onHangUp: (gone) => t.after(gone),
    });
    body.read(0);
    const sent = await Promise.all(
      Array.from({ length: 400 }, () => ann.call("msg.send", { thread, body: "x" })),
    );
    const held = body.readableLength;
    let text = "";
    for await (const chunk of body) {
      text += chunk;
      if (text.includes(`id: ${server.position}\n`)) break;
    }
    assert.ok(held > 0 && held < text.length / 2, `It held ${held} of ${text.length} bytes`);
    const positions = [...text.matchAll(/^id: (\d+)\ndata/gm)].map(([, id]) => Number(id));
    assert.deepEqual(
      positions,
      sent.map(({ position }) => position).sort((a, b) => a - b),
    );
  });

  it("carries `rip watch` and `rip inbox --wait` over a restart, with no gap and no repeat", async (t) => {
    const [ann, bob, cat] = await accounts(3);
    const person = user(server);
    const as = ({ apiKey }) => ({ env: { ...person.env(), TOKENRIP_API_KEY: apiKey } });
    const ranOut = await person.rip("inbox --wait 0 --detailed-exit-codes", as(cat));
    assert.deepEqual([ranOut.code, ranOut.envelope.ok, ranOut.envelope.data.timed_out], [6, true, true]);

    await waitersOn(server, 0);
    const from = server.position;
    const sent = [await send(ann, bob)];
    const watch = spawn(process.execPath, [RIP, "watch", "--from", `${from}`], as(bob));
    t.after(() => watch.kill());
    let printed = "";
    watch.stdout.on("data", (text) => {
      printed += text;
    });
    const waiting = person.rip("inbox --wait 120 --detailed-exit-codes", as(cat));
    const held = cat.call("inbox", { wait: 120, types: ["artifacts"] });
    await eventually(() => printed);
    await waitersOn(server, 3);
    await server.stop();
    assert.equal((await held).error, "UNAVAILABLE");
    await server.start();
    sent.push(await send(ann, bob), await send(ann, bob));
    await send(ann, cat);
    const woken = await waiting;
    assert.deepEqual([woken.code, woken.envelope.data.thread_count], [0, 1]);
    await eventually(() => printed.includes(`"position":${sent[2].position},`));
    const lines = printed.trim().split("\n");
    assert.deepEqual(
      lines.map((line) => JSON.parse(line).position),
      sent.map(({ position }) => position),
    );
  });
});
