import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { isOutage, RECONNECT_MS } from "./wait.ts";

/** Three of the server's heartbeats. */
const SILENCE_MS = 45_000;

/** The whole messages of one connection, until it ends or breaks. */
async function* messagesOf(stream: Readable) {
  let rest = "";
  try {
    for await (const text of (stream as IncomingMessage).setTimeout(SILENCE_MS).setEncoding("utf8")) {
      const messages = `${rest}${text}`.split("\n\n");
      rest = messages.pop() ?? "";
      for (const message of messages) {
        const [, id, data] = /^id: (\d+)(?:\ndata: (.*))?$/s.exec(message) ?? [];
        if (id) yield { position: Number(id), data };
      }
    }
  } catch {
    // Half a message is dropped, and comes again on the next connection.
  }
}

/** The JSON text of each commit that `watch` streams, over as many connections as that takes. */
export async function* follow(
  connect: (from?: number) => Promise<Readable>,
  from?: number,
  onBreak?: (position?: number) => void,
): AsyncGenerator<string> {
  for (let stream: Readable | undefined = await connect(from); ; ) {
    if (stream) {
      for await (const { position, data } of messagesOf(stream)) {
        if (data) yield data;
        from = position;
      }
      onBreak?.(from);
    }
    await sleep(RECONNECT_MS);
    stream = await connect(from).catch((error) => {
      if (isOutage(error)) return undefined;
      throw error;
    });
  }
}
