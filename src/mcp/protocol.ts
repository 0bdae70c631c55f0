import type { IncomingHttpHeaders } from "node:http";
import Type from "typebox";
import { Compile } from "typebox/compile";
import { Refusal } from "../../domain/errors.ts";
import { isJsonObject, parseJson } from "../../domain/json.ts";
import { REVISION_KEY } from "../../domain/mcp/endpoint.ts";
import { Fields, JsonObject } from "../../domain/schema.ts";
import { type Connection, callTool } from "./call.ts";
import { type Posted, type Reply, SERVER_INFO } from "./exchange.ts";

const STATELESS = "2026-07-28";
const WITH_HANDSHAKE: unknown[] = [undefined, "2025-03-26", "2025-06-18", "2025-11-25"];
const STATELESS_FIELDS = {
  resultType: "complete",
  _meta: { "io.modelcontextprotocol/serverInfo": SERVER_INFO },
};

const plainCall = Compile(
  Fields({
    jsonrpc: Type.Literal("2.0"),
    id: Type.Union([Type.String(), Type.Integer()]),
    method: Type.Literal("tools/call"),
    params: Fields({
      name: Type.String(),
      arguments: Type.Optional(Type.Unknown()),
      _meta: Type.Optional(JsonObject),
    }),
  }),
);

/**
 * Answers one message. The SDK builds a server, a transport and web streams for each, which costs several times
 * what an operation does. So a tool call that is plainly in order is answered here, and all else by the SDK.
 */
export async function respond(posted: Posted, given: Connection): Promise<Reply> {
  const { message, connection } = read(posted.body, given);
  if (plainCall.Check(message)) {
    const { id, params } = message;
    const fields = fieldsOfRevision(posted.headers, params);
    if (fields) {
      const result = { ...(await callTool(params.name, params.arguments, connection)), ...fields };
      return { status: 200, type: "application/json", body: JSON.stringify({ jsonrpc: "2.0", id, result }) };
    }
  }
  return (await import("./sdk.ts")).respondBySdk(posted, connection);
}

/** A number that cannot be held exactly is a bad argument, and so fails the call and not the message. */
function read(body: string, connection: Connection): { message?: unknown; connection: Connection } {
  try {
    return { message: parseJson(body, "The message"), connection };
  } catch (error) {
    if (error instanceof Refusal && error.code === "INVALID_JSON") return { connection };
    return { message: JSON.parse(body), connection: { ...connection, call: () => Promise.reject(error) } };
  }
}

/** What the call's revision adds to a result. Nothing, unless the headers and the call agree on one that we know. */
function fieldsOfRevision(
  headers: IncomingHttpHeaders,
  { name, _meta = {} }: { name: string; _meta?: JsonObject },
): object | undefined {
  const revision = headers["mcp-protocol-version"];
  if (!headers["content-type"]?.startsWith("application/json")) return undefined;
  if (!(REVISION_KEY in _meta)) return WITH_HANDSHAKE.includes(revision) ? {} : undefined;
  const agree =
    revision === STATELESS &&
    _meta[REVISION_KEY] === STATELESS &&
    headers["mcp-method"] === "tools/call" &&
    headers["mcp-name"] === name &&
    isJsonObject(_meta["io.modelcontextprotocol/clientCapabilities"]);
  return agree ? STATELESS_FIELDS : undefined;
}
