// Answers for `rip mcp` when no server does, so that a client still starts, and its model is told what is wrong.
import { type Envelope, failure } from "../domain/envelope.ts";
import { Refusal, refuse } from "../domain/errors.ts";
import type { Operation } from "./catalog.ts";
import type { Connection } from "./mcp/call.ts";
import type { Posted, Reply } from "./mcp/exchange.ts";
import { respond } from "./mcp/protocol.ts";
import { selectionOf } from "./mcp/selection.ts";
import { locate, openDirect } from "./offline.ts";

export interface Predicament {
  toolsets: string | undefined;
  writes: boolean;
  /** What a tool call answers. */
  failure(operation: Pick<Operation, "name" | "kind">): Envelope;
  /** Given where reads may be answered from the store that was served at `origin`. */
  offline?: { origin: string; apiKey: string; run: string | undefined };
}

export async function respondAlone(posted: Posted, predicament: Predicament): Promise<Reply> {
  const { toolsets, writes, offline } = predicament;
  const location = offline && locate(offline.origin, process.env);
  let opening: ReturnType<typeof openDirect> | undefined;
  const connection: Connection = {
    selection: selectionOf(toolsets, writes),
    async call(operation, { input, run = offline?.run }) {
      if (!location || operation.kind !== "read" || input.wait) return predicament.failure(operation);
      opening ??= openDirect(location, { brief: true });
      const store = await opening;
      if ("url" in store) return predicament.failure(operation);
      const credentials = { actor: "mcp", apiKey: offline.apiKey } as const;
      const answer = await store.call(operation.name, { input, run, credentials });
      return "ok" in answer ? { ...answer, offline: true } : answer;
    },
    fail: ({ name }, error) =>
      failure(name, error instanceof Refusal ? error : refuse("INTERNAL_ERROR", `rip met a fault: ${error}`)),
  };
  try {
    return await respond(posted, connection);
  } finally {
    // The store is let go after each call, or a server could not start while a client is open.
    const store = await opening?.catch(() => undefined);
    if (store && "close" in store) await store.close();
  }
}
