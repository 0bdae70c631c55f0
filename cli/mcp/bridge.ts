import { createInterface } from "node:readline";
import type { Client } from "../client/client.ts";
import { plain } from "../render.ts";
import { type Frame, frameOf } from "./frame.ts";
import { type Choice, relayFor } from "./relay.ts";

/**
 * Passes each line of standard input to the server's MCP endpoint, and prints what it answers. The protocol is
 * spoken there, so this process loads none of it. It ends when its input has, and all is answered.
 */
export async function bridge(client: Client, choice: Choice): Promise<void> {
  const relay = relayFor(client, choice);
  const underWay = new Map<unknown, AbortController>();
  const answering = new Set<Promise<void>>();
  process.stdout.on("error", () => process.exit());

  async function answer(frame: Frame): Promise<void> {
    const { id } = frame;
    const cancellation = new AbortController();
    underWay.set(id, cancellation);
    const answers = await relay(frame, cancellation.signal).catch(({ message }: Error) => {
      if (!cancellation.signal.aborted) console.error(plain(message));
      return [JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message } })];
    });
    underWay.delete(id);
    if (!cancellation.signal.aborted) for (const line of answers) process.stdout.write(`${line}\n`);
  }

  for await (const line of createInterface({ input: process.stdin, terminal: false })) {
    if (line.trim() === "") continue;
    const frame = frameOf(line);
    if (frame.method === "notifications/cancelled") underWay.get(frame.params?.requestId)?.abort();
    // The server keeps no session, so no other notification means anything to it.
    if (frame.id === undefined) continue;
    const answered = answer(frame).finally(() => answering.delete(answered));
    answering.add(answered);
  }
  await Promise.all(answering);
}
