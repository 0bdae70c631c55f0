import type { FastifyReply } from "fastify";
import { type ErrorCode, errorCatalogue } from "../../domain/errors.ts";
import { Download } from "../../readmodels/operation.ts";
import type { Answer } from "../engine/engine.ts";
import { sendDownload } from "./download.ts";

export function send(reply: FastifyReply, answer: Answer): FastifyReply | Promise<FastifyReply> {
  if (answer instanceof Download) return sendDownload(reply, answer);
  if (!answer.ok) {
    reply.code(errorCatalogue[answer.error as ErrorCode].status);
    if (answer.retryable) reply.header("retry-after", answer.retry_after ?? 1);
  }
  return reply
    .header("cache-control", "no-store")
    .type("application/json; charset=utf-8")
    .send(JSON.stringify(answer));
}
