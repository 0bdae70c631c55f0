import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, it } from "node:test";
import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { publisher } from "../mount/scene.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { waitersOn } from "../support/watch.ts";

const message = (text, fields = {}, configuration = { returnImmediately: true }) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], ...fields },
    configuration,
  });

const stateOf = ({ status }) => TaskState[status.state].replace("TASK_STATE_", "");
const textOf = ({ parts }) => parts[0].content.value;
const as = ({ apiKey }) => ({ serviceParameters: { authorization: `Bearer ${apiKey}` } });

describe("a mount as an A2A agent, to the official client", () => {
  const server = useServer();

  /** The owner works the mount, and a colleague asks. */
  async function exposed() {
    const [owner, asker] = await Promise.all([publisher(server), server.account()]);
    const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "scout" });
    const { url } = await owner.ok("agent.mount-a2a", { mount, exposed: true });
    const client = await new ClientFactory().createFromUrl(url);
    const claim = async () => (await owner.ok("task.claim", { mount, wait: 30 })).task;
    return { owner, asker, mount, url, client, claim, key: as(asker) };
  }

  it("is off until it is turned on, and can be turned off again", async () => {
    const owner = await publisher(server);
    const { id } = await owner.ok("agent.mount", { imprintSlug: "scout" });
    const statuses = async () => [
      (await server.anonymous.http("GET", `/a2a/${id}/.well-known/agent-card.json`)).status,
      (await owner.http("POST", `/a2a/${id}/`, { body: {} })).status,
    ];
    const rip = (words) => user(server).rip(words, { env: { TOKENRIP_API_KEY: owner.apiKey } });
    assert.deepEqual(await statuses(), [404, 404]);
    assert.equal(
      (await rip("agent mount-a2a scout")).stdout,
      `The mount answers A2A at ${server.url}/a2a/${id}/\n`,
    );
    assert.deepEqual(await statuses(), [200, 200]);
    await rip("agent mount-a2a scout --off");
    assert.deepEqual(await statuses(), [404, 404]);
  });

  it("has a card, and answers a message with the finished task", async () => {
    const { owner, client, claim, key } = await exposed();
    const card = await client.getAgentCard();
    assert.deepEqual([card.name, card.description], ["Scout", "Finds freelance leads"]);

    const parts = [{ text: "Find leads" }, { data: { city: "Oslo" } }];
    const sent = client.sendMessage(message("", { parts }, {}), key);
    const { id: task, instructions } = await claim();
    assert.equal(instructions, 'Find leads\n\n{\n  "city": "Oslo"\n}');
    const list = await owner.ok("artifact.publish", { type: "text", title: "List", content: "Acme" });
    await owner.ok("task.complete", { task, result: "One lead", artifacts: [list.id] });

    const done = await sent;
    assert.deepEqual([done.id, stateOf(done), textOf(done.artifacts[0])], [task, "COMPLETED", "One lead"]);
    assert.equal(await (await fetch(textOf(done.artifacts[1]))).text(), "Acme");
    assert.deepEqual(await client.getTask({ id: task }, key), done);
    assert.deepEqual((await client.getTask({ id: task, historyLength: 0 }, key)).history, []);
    await assert.rejects(client.cancelTask({ id: task }, key), { name: "TaskNotCancelableError" });
    await assert.rejects(client.sendMessage(message("More", { taskId: task }), key), {
      name: "UnsupportedOperationError",
    });
  });

  it("streams each change, stops at a question, and goes on with its answer", async () => {
    const { owner, client, claim, key } = await exposed();
    const next = async (stream) => (await stream.next()).value?.payload.value;
    const asked = client.sendMessageStream(message("Find leads"), key);
    const { id: task, contextId, ...begun } = await next(asked);
    assert.equal(stateOf(begun), "SUBMITTED");
    await claim();
    assert.equal(stateOf(await next(asked)), "WORKING");
    await owner.ok("task.ask", { task, question: "Where?" });
    const waiting = await next(asked);
    assert.deepEqual([stateOf(waiting), textOf(waiting.status.message)], ["INPUT_REQUIRED", "Where?"]);
    assert.equal(await next(asked), undefined);

    await client.sendMessage(message("Oslo", { taskId: task, contextId }), key);
    await claim();
    const again = client.resubscribeTask({ id: task }, key);
    assert.deepEqual((await next(again)).history.map(textOf), ["Find leads", "Where?", "Oslo"]);
    await owner.ok("task.complete", { task, result: "Acme" });
    assert.equal(textOf((await next(again)).artifact), "Acme");
    assert.equal(stateOf(await next(again)), "COMPLETED");
    assert.equal(await next(again), undefined);

    const followUp = await client.sendMessage(message("And Bergen?", { contextId }), key);
    assert.ok(followUp.id !== task && followUp.contextId === contextId);
  });

  it("makes one task of a message that is sent twice, cancels it, and tells why another failed", async () => {
    const { owner, client, claim, key } = await exposed();
    const request = message("Once");
    const { id } = await client.sendMessage(request, key);
    assert.deepEqual(
      await server.eventsOf(async () => assert.equal((await client.sendMessage(request, key)).id, id)),
      [],
    );
    assert.equal(stateOf(await client.cancelTask({ id }, key)), "CANCELED");
    assert.equal((await owner.ok("task.show", { task: id })).status, "cancelled");

    await client.sendMessage(message("Hard"), key);
    const { id: task } = await claim();
    await owner.ok("task.fail", { task, reason: "No source" });
    const failed = await client.getTask({ id: task }, key);
    assert.deepEqual([stateOf(failed), textOf(failed.status.message)], ["FAILED", "No source"]);
  });

  it("stops waiting for a caller who hangs up, and leaves the task to be done", async () => {
    const { client, claim, key } = await exposed();
    const idle = server.engine.waiters.count;
    const hangUp = new AbortController();
    const options = { ...key, signal: hangUp.signal };
    const stream = client.sendMessageStream(message("Streamed"), options);
    await stream.next();
    const waiting = [stream.next(), client.sendMessage(message("Awaited", {}, {}), options)];
    await waitersOn(server, idle + 2);
    hangUp.abort();
    await Promise.allSettled(waiting);
    await waitersOn(server, idle);
    assert.equal((await claim()).instructions, "Streamed");
  });

  it("ends a stream when the mount is no longer exposed", async () => {
    const { owner, mount, client, key } = await exposed();
    const stream = client.sendMessageStream(message("Slow"), key);
    await stream.next();
    await owner.ok("agent.mount-a2a", { mount, exposed: false });
    await assert.rejects(stream.next(), /NOT_FOUND/);
  });

  it("refuses what it cannot take, and whoever may not ask, and makes no task of it", async () => {
    const [{ owner, asker, mount, client, key }, other] = await Promise.all([exposed(), exposed()]);
    const { id } = await client.sendMessage(message("Mine"), key);
    const bound = await server.account();
    await (await newOperator(server)).bind(bound);
    const { api_key: apiKey } = await asker.ok("auth.keys.create", { name: "reader", read_only: true });
    const send = (request, options = key) => client.sendMessage(request, options);
    for (const [refused, expected] of [
      [() => send(message(" ")), { name: "RequestMalformedError" }],
      [() => send(message("Hi", { messageId: "" })), { name: "RequestMalformedError" }],
      [() => send(message("Hi", { contextId: "made-up" })), { name: "RequestMalformedError" }],
      [() => send(message("", { parts: [{ url: server.url }] })), { name: "ContentTypeNotSupportedError" }],
      [() => send(message("Hi"), as({ apiKey })), /READ_ONLY_KEY/],
      [() => send(message("Hi"), as(bound)), /NOT_FOUND/],
      [() => client.getTask({ id: "absent" }, key), { name: "TaskNotFoundError" }],
      [() => client.getTask({ id }, other.key), { name: "TaskNotFoundError" }],
      [() => other.client.cancelTask({ id }, key), { name: "TaskNotFoundError" }],
    ])
      await assert.rejects(refused, expected, `${refused}`);

    const body = { jsonrpc: "2.0", id: 1, method: "GetTask", params: { id } };
    const anonymous = await server.anonymous.http("POST", `/a2a/${mount}`, { body });
    assert.deepEqual([anonymous.status, anonymous.headers.get("www-authenticate")], [401, "Bearer"]);
    const unversioned = await asker.http("POST", `/a2a/${mount}`, { body });
    assert.match(JSON.parse(unversioned.bytes).error.message, /version '0\.3' is not supported/);
    const { tasks } = await owner.ok("task.list", { mount });
    assert.deepEqual(
      tasks.map((task) => [task.id, task.status]),
      [[id, "queued"]],
    );
  });
});
