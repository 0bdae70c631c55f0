import assert from "node:assert/strict";
import { wireForm } from "../../domain/wire-form.ts";
import { operationNamed } from "../../src/catalog.ts";
import { frame } from "../../test/mcp/frames.ts";
import { newKeypair } from "../../test/support/api.ts";
import type { Request, Response } from "./connection.ts";
import { load } from "./load.ts";
import { prose } from "./prose.ts";

interface Server {
  url: string;
}

/** A thread of two accounts, with the API key of each. */
export interface Conversation {
  id: string;
  apiKeys: [string, string];
}

export const ACCOUNTS = 50;

/** Makes `count` requests as fast as the server takes them: many connections make its batches large. */
export async function fill(
  server: Server,
  count: number,
  request: (index: number) => Request,
): Promise<void> {
  const bounds = { connections: 256, turns: count, seconds: 3600 };
  const { acknowledged } = await load(server, bounds, (send, index) => send(request(index)));
  assert.equal(acknowledged, count, "The store was not filled.");
}

/** Opens threads between pairs of new accounts, with one message in each. */
export async function openThreads(server: Server, count: number): Promise<Conversation[]> {
  const accounts: { agent_id: string; api_key: string }[] = [];
  await load(server, { connections: 8, turns: ACCOUNTS, seconds: 600 }, async (send) => {
    const body = JSON.stringify({ public_key: newKeypair().publicKey });
    accounts.push(dataOf(await send({ method: "POST", path: "/v0/accounts", body })));
  });
  const threads: Conversation[] = [];
  await load(server, { connections: 64, turns: count, seconds: 600 }, async (send, index) => {
    const [from, to] = [inTurn(accounts, index), inTurn(accounts, index + 1)];
    const sent = await send(post("/v0/messages", from.api_key, { to: [to.agent_id], body: prose() }));
    threads.push({ id: dataOf<{ thread_id: string }>(sent).thread_id, apiKeys: [from.api_key, to.api_key] });
  });
  assert.equal(threads.length, count, "The threads were not opened.");
  return threads;
}

/** A new message from either member of any of `threads`. */
export function anyMessage(threads: Conversation[]): Request {
  const { id, apiKeys } = anyOf(threads);
  return post(`/v0/threads/${id}/messages`, anyOf(apiKeys), { body: prose() });
}

export const post = (path: string, apiKey: string, input: object): Request => ({
  method: "POST",
  path,
  headers: { authorization: `Bearer ${apiKey}` },
  body: JSON.stringify(input),
});

export const get = (path: string, apiKey: string): Request => ({
  method: "GET",
  path,
  headers: { authorization: `Bearer ${apiKey}` },
});

export const requestFor = (operation: string, input: object, apiKey?: string): Request => ({
  ...wireForm(operationNamed(operation).routes, { ...input }),
  headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
});

export function toolCall(apiKey: string, name: string, input: object): Request {
  const revision = "2026-07-28";
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientInfo": { name: "bench", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const headers = {
    authorization: `Bearer ${apiKey}`,
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": revision,
    "mcp-method": "tools/call",
    "mcp-name": name,
  };
  return {
    method: "POST",
    path: "/mcp",
    headers,
    body: frame(1, "tools/call", { name, arguments: input, _meta }),
  };
}

export const withHeader = (request: Request, name: string, value: string): Request => ({
  ...request,
  headers: { ...request.headers, [name]: value },
});

export const dataOf = <Data>({ body }: Response): Data => JSON.parse(`${body}`).data;

export function inTurn<Item>(items: Item[], index: number): Item {
  return items[index % items.length] ?? assert.fail("There is nothing to choose from.");
}

export const anyOf = <Item>(items: Item[]) => inTurn(items, Math.floor(Math.random() * items.length));
