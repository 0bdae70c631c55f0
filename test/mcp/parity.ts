import assert from "node:assert/strict";
import { it } from "node:test";
import { toolNameOf } from "../../src/mcp/names.ts";
import { user } from "../support/rip.ts";
import { overHttp, overStdio } from "./client.ts";

const SCHEMA = [{ name: "city", type: "text" }];

/** Each step is an operation, its input, and the same as words for the CLI. */
async function scenario(step, peer) {
  const publish = (input, words) =>
    step("artifact.publish", input, [
      "artifact",
      "publish",
      "--type",
      input.type,
      "--title",
      input.title,
      ...words,
    ]);
  const { id: artifact } = await publish({ type: "markdown", title: "Plan", content: "# Go" }, [
    "--content",
    "# Go",
  ]);
  await step("artifact.get", { artifact }, ["artifact", "get", artifact]);
  const stale = ["artifact", "patch", artifact, "--title", "Late", "--expected-revision", "9"];
  await step("artifact.patch", { artifact, title: "Late", expectedRevision: 9 }, stale);
  const { id: table } = await publish({ type: "table", title: "Cities", schema: SCHEMA }, [
    "--schema",
    JSON.stringify(SCHEMA),
  ]);
  const rows = [{ city: "Oslo" }];
  await step("table.append", { artifact: table, rows }, [
    "table",
    "append",
    table,
    "--data",
    JSON.stringify(rows),
  ]);
  await step("table.rows", { artifact: table }, ["table", "rows", table]);
  const sent = await step("msg.send", { to: [peer.id], body: "Read it" }, [
    "msg",
    "send",
    "Read it",
    "--to",
    peer.id,
  ]);
  await step("msg.list", { thread: sent.thread_id }, ["msg", "list", "--thread", sent.thread_id]);
}

/** Names each id by its first appearance, so that what refers to what still counts. */
function comparable(transcript, account) {
  const ids = [];
  const text = JSON.stringify(transcript)
    .replaceAll(account.id, "ACCOUNT")
    .replaceAll(`"${account.alias}"`, '"ALIAS"')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME")
    .replace(
      /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
      (id) => `ID${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`,
    );
  return JSON.parse(text);
}

export function parity(server) {
  const byTool = (mcp) => (name, input) => mcp.call(toolNameOf(name), input);
  const doors = {
    http: async (account) => (name, input) => account.call(name, input),
    cli: async ({ apiKey }) => {
      const me = user(server);
      return async (name, _input, words) => {
        const { envelope } = await me.rip(words, { env: { TOKENRIP_API_KEY: apiKey } });
        // The Tokenrip CLI prints this one answer with a count around it, and so does ours.
        return name === "table.append" ? { ...envelope, data: envelope.data.rows } : envelope;
      };
    },
    mcp: async (account) => byTool(await overHttp(server, account, "/mcp?toolsets=all")),
    stdio: async ({ apiKey }, test) => {
      const flags = ["--enable-writes", "--toolsets", "all"];
      const mcp = await overStdio(user(server), flags, { env: { TOKENRIP_API_KEY: apiKey } });
      test.after(mcp.close);
      return byTool(mcp);
    },
  };

  it("gives the same data and the same events through every door, but for the actor", async (test) => {
    const peer = await server.account();
    const seen = {};
    for (const [door, open] of Object.entries(doors)) {
      const account = await server.account();
      const call = await open(account, test);
      const from = server.position;
      const answers = [];
      await scenario(async (...step) => {
        const { command, ok, data, error, message } = await call(...step);
        answers.push({ command, ok, data, error, message });
        return data;
      }, peer);
      const commits = (await server.commits()).filter(({ position }) => position > from);
      assert.deepEqual(
        [...new Set(commits.map(({ actor }) => actor))],
        [/mcp|stdio/.test(door) ? "mcp" : "cli"],
      );
      const events = commits.map(({ command, events }) => [
        command,
        events.map(({ type, data }) => ({ type, data })),
      ]);
      seen[door] = comparable({ answers, events }, account);
    }
    assert.deepEqual(
      seen.http.answers.flatMap(({ error }) => error ?? []),
      ["REVISION_CONFLICT"],
    );
    assert.equal(seen.http.events.length, 5);
    for (const door of ["cli", "mcp", "stdio"]) assert.deepEqual(seen[door], seen.http, door);
  });
}
