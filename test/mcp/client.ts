import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { RIP } from "../support/rip.ts";

/** The official client, with the checks that every result must pass. It shakes hands unless it is `stateless`. */
export async function connected(transport, { stateless = false } = {}) {
  const versionNegotiation = { mode: stateless ? { pin: "2026-07-28" } : "legacy" };
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation });
  await client.connect(transport);

  async function call(name, input = {}) {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
    assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    assert.equal(isError, !structuredContent.ok);
    return { ...structuredContent, content };
  }

  return {
    call,
    tools: async () => (await client.listTools()).tools,
    close: () => client.close(),
    async ok(name, input) {
      const answer = await call(name, input);
      assert.ok(answer.ok, `${name} failed: ${answer.error} ${answer.message}`);
      return answer.data;
    },
    async refused(code, name, input) {
      const answer = await call(name, input);
      assert.equal(answer.error, code, `${name} answered ${answer.error ?? "a success"}: ${answer.message}`);
      return answer;
    },
  };
}

export function overHttp(server, { apiKey }, path = "/mcp", options = {}) {
  const requestInit = { headers: { authorization: `Bearer ${apiKey}` } };
  return connected(new StreamableHTTPClientTransport(new URL(server.url + path), { requestInit }), options);
}

export const overStdio = (me, flags = [], { env = {}, ...options } = {}) =>
  connected(
    new StdioClientTransport({
      command: process.execPath,
      args: [RIP, "mcp", ...flags],
      env: { ...me.env(), ...env },
    }),
    options,
  );
