import type { FastifyReply } from "fastify";
import { type ErrorCode, errorCatalogue } from "../../domain/errors.ts";
import { Download } from "../../readmodels/operation.ts";
import type { Answer } from "../engine/engine.ts";

/** Users' content is never run as a page of this origin, nor sniffed into being one. */
const CONTENT_HEADERS = {
  "content-security-policy": "sandbox; default-src 'none'",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

export function send(reply: FastifyReply, answer: Answer): FastifyReply {
  if (answer instanceof Download) {
    if (answer.sizeBytes !== undefined) reply.header("content-length", answer.sizeBytes);
    const body = typeof answer.body === "string" ? Buffer.from(answer.body) : answer.body;
    return reply.headers(CONTENT_HEADERS).type(answer.mimeType).send(body);
  }
  if (!answer.ok) {
    reply.code(errorCatalogue[answer.error as ErrorCode].status);
    if (answer.retryable) reply.header("retry-after", 1);
  }
  return reply
    .header("cache-control", "no-store")
    .type("application/json; charset=utf-8")
    .send(JSON.stringify(answer));
}
