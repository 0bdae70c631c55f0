import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { INITIALIZE } from "../../test/mcp/frames.ts";
import { newAccount } from "../../test/support/api.ts";
import { RIP, user } from "../../test/support/rip.ts";
import { compare, timed } from "../support/compare.ts";
import type { Request } from "../support/connection.ts";
import { get, post, toolCall } from "../support/fill.ts";
import { load } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";
import { type Riplog, startRiplog, stopServers } from "../support/servers.ts";

const PAGE = 20;

export const section: Section = {
  summary: "a tool call against the same call over /v0, and the start of rip mcp against a plain rip call",
  async run({ quick, stores, report }) {
    for (const store of stores) {
      const server = await startRiplog(store);
      await toolCalls(server, store, quick ? 0.5 : 2, report);
      if (store === stores[0]) await firstAnswer(server, quick ? 11 : 51, report);
      await stopServers();
    }
  },
};

async function toolCalls(server: Riplog, store: string, seconds: number, report: Report) {
  const [me, peer] = [await newAccount(() => server.url), await newAccount(() => server.url)];
  const open = async () => (await me.ok("thread.create", { collaborators: [peer.id] })).id;
  const [read, written] = [await open(), await open()];
  for (let sent = 0; sent < PAGE; sent++) await peer.ok("msg.send", { thread: read, body: prose() });
  const { apiKey } = me;
  const calls: Record<string, [() => Request, () => Request]> = {
    whoami: [() => get("/v0/accounts/me", apiKey), () => toolCall(apiKey, "auth_whoami", {})],
    [`${PAGE} messages`]: [
      () => get(`/v0/threads/${read}/messages`, apiKey),
      () => toolCall(apiKey, "msg_list", { thread: read }),
    ],
    "a write": [
      () => post(`/v0/threads/${written}/messages`, apiKey, { body: prose() }),
      () => toolCall(apiKey, "msg_send", { thread: written, body: prose() }),
    ],
  };
  // A tool's failure is a 200 too.
  const repeating = (request: () => Request) => () =>
    load(server, { connections: 1, seconds }, async (send) =>
      assert.ok((await send(request())).body.includes('"ok":true'), "A call failed."),
    );
  const measured: [string, number, number][] = [];
  for (const [name, [plain, tool]] of Object.entries(calls)) {
    const { v0, mcp } = await compare(5, { v0: repeating(plain), mcp: repeating(tool) });
    assert.equal(v0.failed + mcp.failed, 0, "A request failed.");
    measured.push([name, v0.p50, mcp.p50]);
  }
  report.table([store, "/v0 p50 ms", "/mcp p50 ms"], measured);
  for (const [name, v0, mcp] of measured)
    report.ratio(`${store}, ${name}, against /v0`, mcp / v0, { atMost: 2 });
}

async function firstAnswer(server: Riplog, rounds: number, report: Report) {
  const me = user(server);
  await me.ok("account create --alias scout");
  async function handshake() {
    const start = performance.now();
    const child = spawn(process.execPath, [RIP, "mcp"], {
      env: me.env(),
      stdio: ["pipe", "pipe", "inherit"],
    });
    child.stdin.write(`${INITIALIZE}\n`);
    const [line] = await once(createInterface({ input: child.stdout }), "line");
    const ms = performance.now() - start;
    assert.equal(JSON.parse(line).result.serverInfo.name, "riplog");
    child.stdin.end();
    await once(child, "close");
    return { ms };
  }
  const cold = await handshake();
  const { plain, mcp } = await compare(rounds, {
    plain: () => timed(() => me.ok("auth whoami")),
    mcp: handshake,
  });
  report.table(
    ["From the start of the process", "ms"],
    [
      ["rip auth whoami, to its end", plain.ms],
      ["rip mcp, to its first answer", mcp.ms],
      ["the same, once, while the server loads the SDK", cold.ms],
    ],
  );
  report.ratio("rip mcp against a plain call", mcp.ms / plain.ms, { atMost: 2 });
}
