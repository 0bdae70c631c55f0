import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client } from "undici";
import { toolNameOf } from "../../src/mcp/names.ts";
import { tools } from "../../src/mcp/tools.ts";
import { RIP, user } from "../../test/support/rip.ts";
import type { Request } from "../support/connection.ts";
import { requestFor, toolCall } from "../support/fill.ts";
import type { Riplog } from "../support/servers.ts";
import { commandLine } from "./command-line.ts";
import type { Scene } from "./own-scenes.ts";

const TIMEOUT_MS = 30_000;

export const DOORS = ["HTTP", "MCP", "CLI", "offline"] as const;

export type DoorName = (typeof DOORS)[number];

/** Makes a call, and answers whether it succeeded. */
export type Door = (operation: string, scene: Scene) => Promise<boolean>;

export function doorsOf(server: Riplog): Record<DoorName, Door> {
  // Some answers are streamed, which the load's own connection cannot read.
  const client = new Client(server.url);
  async function send({ headers, ...request }: Request) {
    const answer = await client.request({
      ...request,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      headers: { ...headers, "content-type": "application/json" },
    });
    return { status: answer.statusCode, body: await answer.body.text() };
  }
  const me = user(server);
  const rip =
    (...globals: string[]): Door =>
    async (operation, { input, apiKey, byOperator }) => {
      const words = !byOperator && commandLine(operation, input);
      const options = { env: { ...me.env(), TOKENRIP_API_KEY: apiKey }, cwd: me.home, timeout: TIMEOUT_MS };
      if (!words) return false;
      const child = spawn(process.execPath, [RIP, ...globals, ...words], { ...options, stdio: "ignore" });
      return (await once(child, "exit"))[0] === 0;
    };
  return {
    HTTP: async (operation, { input, apiKey }) =>
      (await send(requestFor(operation, input, apiKey))).status < 300,
    async MCP(operation, { input, apiKey, byOperator }) {
      const name = toolNameOf(operation);
      if (!apiKey || byOperator || !tools.has(name)) return false;
      const { status, body } = await send({ ...toolCall(apiKey, name, input), path: "/mcp?toolsets=all" });
      return status < 300 && !body.includes('"isError":true') && body.includes('"result":');
    },
    CLI: rip("--json"),
    offline: rip("--json", "--offline"),
  };
}
