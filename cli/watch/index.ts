import { Readable } from "node:stream";
import type { Client } from "../client/client.ts";
import { follow } from "../client/follow.ts";
import type { Input } from "../client/operations.ts";
import { command, integer, toggle } from "../command.ts";

async function* linesOf(client: Client, { from, own }: Input<"watch">) {
  const connect = (from?: number) => client.call("watch", { from, own }, { waitSeconds: 0 });
  const onBreak = (at?: number) => console.error(`The stream broke at position ${at}. Connecting again.`);
  for await (const line of follow(connect, from, onBreak)) yield Buffer.from(`${line}\n`);
}

export const watch = command({
  summary: "Print a line of JSON whenever somebody changes what you have a grant to. It outlasts any break.",
  example: "rip watch --from 412",
  flags: {
    from: integer("position", "Begin after this position, the last that you have seen. Otherwise now."),
    own: toggle("Include your own writes."),
  },
  run: async ({ flags, client }) => Readable.from(linesOf(client, flags)),
});
