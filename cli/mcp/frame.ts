import { isJsonObject } from "../../domain/json.ts";
import { REVISION_KEY } from "../../domain/mcp/endpoint.ts";

/** A line from the client, with as much as it takes to pass it on. A notification has no `id`. */
export interface Frame {
  line: string;
  id?: unknown;
  method?: unknown;
  params?: Record<string, unknown>;
}

/** A line that is no message is passed on too, and the server says what is wrong with it. */
export function frameOf(line: string): Frame {
  try {
    const message: unknown = JSON.parse(line);
    if (isJsonObject(message))
      return { line, id: message.id, method: message.method, params: Object(message.params) };
  } catch {}
  return { line, id: null };
}

const asHeader = (value: unknown) =>
  /^[!-~]+$/.test(`${value}`) ? `${value}` : `=?base64?${Buffer.from(`${value}`).toString("base64")}?=`;

/** Over HTTP, a request that names its revision repeats that, its method and its tool as headers. */
export function headersOf({ method, params }: Frame): Record<string, string> {
  const revision = Object(params?._meta)[REVISION_KEY];
  return {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...(revision && { "mcp-protocol-version": asHeader(revision), "mcp-method": asHeader(method) }),
    ...(revision && params?.name !== undefined && { "mcp-name": asHeader(params.name) }),
  };
}

/** The messages in an answer, which is JSON or server-sent events. */
export function messagesIn(body: string): string[] {
  return /^[[{]/.test(body) ? [body] : (body.match(/(?<=^data: )[^\n]+/gm) ?? []);
}
