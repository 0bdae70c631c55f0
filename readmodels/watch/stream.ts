import { addAbortSignal, Readable } from "node:stream";
import { Refusal } from "../../domain/errors.ts";
import { Download } from "../operation.ts";
import type { Listener } from "../scope.ts";

/** Keeps proxies from dropping a quiet stream, and lets the client notice a dead one. */
export const HEARTBEAT_MS = 15_000;

async function* untilRefused(messages: AsyncIterable<string>) {
  try {
    yield* messages;
  } catch (error) {
    // The client learns why when it connects again.
    if (!(error instanceof Refusal)) throw error;
  }
}

/** Server-sent events, which last as long as the listener does. */
export function eventStream(messages: AsyncIterable<string>, listener: Pick<Listener, "ended" | "close">) {
  const stream = Readable.from(untilRefused(messages), { objectMode: false });
  stream.once("close", () => listener.close()).on("error", () => {});
  return new Download("text/event-stream", addAbortSignal(listener.ended, stream));
}
