import { failed, succeeded, unknown } from "../../../domain/effect/outcome.ts";
import { isJsonObject } from "../../../domain/json.ts";
import type { JsonObject } from "../../../domain/schema.ts";
import { storable } from "../../../domain/text.ts";
import { unanswered } from "../../effect/kind.ts";
import type { Delivery, Line } from "./sender.ts";

const MAX_REPLY_BYTES = 64 * 1024;

interface Post {
  service: string;
  url: string;
  headers?: Record<string, string>;
  body: object;
  /** What a reply with a 2xx status means, where that is more than "sent". */
  accepted?(reply: JsonObject): Delivery;
}

/** Sends JSON once. A server that broke down may have acted first, unless it says that it is unavailable. */
export async function post(request: Post, { egress, timeoutMs }: Line): Promise<Delivery> {
  const exchange = await egress.request({
    method: "POST",
    url: request.url,
    headers: { "content-type": "application/json", accept: "application/json", ...request.headers },
    body: JSON.stringify(request.body),
    timeoutMs,
    maxBytes: MAX_REPLY_BYTES,
  });
  if (exchange.outcome !== "answered") return unanswered(exchange);

  const { status, headers, body } = exchange;
  const reply = objectIn(`${body}`);
  if (status >= 200 && status < 300) return request.accepted?.(reply) ?? succeeded({});
  const wait = headers["retry-after"] ? ` (Retry-After: ${headers["retry-after"]})` : "";
  const said = `${request.service} answered ${status}${wait}: ${textIn(reply.Message ?? reply.detail) ?? body}`;
  return status >= 500 && status !== 503 ? unknown(`${said}.`) : failed("TOOL_FAILED", said);
}

export const textIn = (value: unknown) => (typeof value === "string" ? storable(value) : undefined);

export const under = (base: string, path: string) => base.replace(/\/+$/, "") + path;

function objectIn(text: string): JsonObject {
  try {
    const value = JSON.parse(text);
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
}
