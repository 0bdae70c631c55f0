import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../client/client.ts";
import type { Input } from "../client/operations.ts";
import { isOutage, RECONNECT_MS } from "../client/wait.ts";
import { command, integer, toggle } from "../command.ts";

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

async function* follow(client: Client, { from, own }: Input<"watch">) {
  const connect = () => client.call("watch", { from, own }, { waitSeconds: 0 });
  for (let stream: Readable | undefined = await connect(); ; ) {
    if (stream) {
      for await (const { position, data } of messagesOf(stream)) {
        if (data) yield Buffer.from(`${data}\n`);
        from = position;
      }
      console.error(`The stream broke at position ${from}. Connecting again.`);
    }
    await sleep(RECONNECT_MS);
    stream = await connect().catch((error) => {
      if (isOutage(error)) return undefined;
      throw error;
    });
  }
}

export const watch = command({
  summary: "Print a line of JSON whenever somebody changes what you have a grant to. It outlasts any break.",
  example: "rip watch --from 412",
  flags: {
    from: integer("position", "Begin after this position, the last that you have seen. Otherwise now."),
    own: toggle("Include your own writes."),
  },
  run: async ({ flags, client }) => Readable.from(follow(client, flags)),
});
