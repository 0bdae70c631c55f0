import { PassThrough } from "node:stream";
import { formatSSEErrorEvent, formatSSEEvent, SSE_HEADERS } from "@a2a-js/sdk";
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from "@a2a-js/sdk/server";
import type { FastifyReply } from "fastify";
import type { Engine } from "../engine/engine.ts";
import { MountAgent } from "./agent.ts";
import { callsAs, type Sender } from "./calls.ts";

/** Keeps proxies from dropping a quiet stream. */
const HEARTBEAT_MS = 15_000;

/** Answers one JSON-RPC request to a mount, with one object or with a stream of them. */
export async function exchange(engine: Engine, mount: string, sender: Sender, reply: FastifyReply) {
  const { body, headers } = reply.request;
  const agent = new MountAgent(mount, callsAs(engine, sender, reply.raw), engine.settings.publicUrl);
  const context = new ServerCallContext({ requestedVersion: headers["a2a-version"]?.toString() });
  const failed = (error: unknown) => ({
    jsonrpc: "2.0",
    id: Object(body).id ?? null,
    error: JsonRpcTransportHandler.mapToJSONRPCError(error),
  });
  try {
    validateVersion(context.requestedVersion, await agent.getAgentCard(), "JSONRPC");
    const answer = await new JsonRpcTransportHandler(agent).handle(Object(body), context);
    if (!(Symbol.asyncIterator in answer)) return reply.send(answer);
    // What is refused before the first event is an ordinary answer, and no stream.
    const { value: first } = await answer.next();
    const stream = new PassThrough();
    stream.write(formatSSEEvent(first));
    void relay(answer, stream, failed);
    return reply.headers(SSE_HEADERS).send(stream);
  } catch (error) {
    return reply.send(failed(error));
  }
}

async function relay(
  events: AsyncIterable<unknown>,
  stream: PassThrough,
  failed: (error: unknown) => object,
) {
  const heartbeat = setInterval(() => stream.write(":\n\n"), HEARTBEAT_MS);
  try {
    for await (const event of events) stream.write(formatSSEEvent(event));
  } catch (error) {
    stream.write(formatSSEErrorEvent(failed(error)));
  } finally {
    clearInterval(heartbeat);
    stream.end();
  }
}
