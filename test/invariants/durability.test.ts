import assert from "node:assert/strict";
import { it } from "node:test";
import { caller, newAccount } from "../support/api.ts";
import { serveProcess, user } from "../support/rip.ts";
import { eventually } from "../support/scratch.ts";
import { describeEachStore, newStore } from "../support/store.ts";

async function bodiesIn(thread, reader) {
  const bodies = [];
  for (;;) {
    const page = await reader.ok("msg.list", { thread, since_sequence: bodies.length, limit: 200 });
    if (page.length === 0) return bodies;
    bodies.push(...page.map(({ body }) => body));
  }
}

describeEachStore("invariant 1: an acknowledged write is durable", (store) => {
  it("loses none and doubles none when the server is killed under load", async () => {
    const env = await newStore(store);
    let server = await serveProcess(env);
    const urlOf = () => server.url;
    const sender = await newAccount(urlOf);
    const { thread_id: thread } = await sender.ok("msg.send", { to: [sender.id], body: "first" });
    const send = (body) => sender.call("msg.send", { thread, body }, { key: body });
    const sent = ["first"];

    for (const kill of [1, 2]) {
      const acknowledged = new Map();
      const unanswered = [];
      const clients = Array.from({ length: 16 }, async (_, client) => {
        for (let n = 0; n < 5000; n += 1) {
          const body = `${kill}-${client}-${n}`;
          sent.push(body);
          const answer = await send(body).catch(() => undefined);
          if (!answer) return unanswered.push(body);
          assert.equal(answer.ok, true, answer.message);
          acknowledged.set(body, answer.data.sequence);
        }
      });
      await eventually(() => acknowledged.size >= 200, "the load to build up");
      await server.stop("SIGKILL");
      await Promise.all(clients);
      server = await serveProcess(env);

      const survivors = await bodiesIn(thread, sender);
      for (const [body, sequence] of acknowledged) assert.equal(survivors[sequence - 1], body);
      assert.equal(unanswered.length, 16);
      for (const answer of await Promise.all(unanswered.map(send)))
        assert.equal(answer.ok, true, answer.message);
    }

    assert.deepEqual((await bodiesIn(thread, sender)).sort(), sent.sort());
    assert.equal((await caller(urlOf).call("health")).status, 200);
    await user(server).ok("log verify");
    await user(server).ok("projections verify");
    assert.equal(await server.stop(), 0);
  });
});
