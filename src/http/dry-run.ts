import type { FastifyReply, FastifyRequest } from "fastify";
import { isJsonObject } from "../../domain/json.ts";
import { type Operation, operationNamed } from "../catalog.ts";
import type { Credentials } from "../engine/authorize.ts";
import type { Engine } from "../engine/engine.ts";
import { send } from "./reply.ts";

const REHEARSALS = new Map([["agent.publish", "agent.validate"]]);

/**
 * The Tokenrip CLI validates by sending the write with `dryRun`, and reads the verdict from a 200 that has no
 * envelope. A read answers that, so nothing reaches the log.
 */
export function dryRuns(
  { name }: Operation,
  engine: Engine,
  credentialsOf: (request: FastifyRequest) => Credentials,
) {
  const rehearsal = REHEARSALS.get(name);
  if (!rehearsal) return [];
  return async (request: FastifyRequest, reply: FastifyReply) => {
    if (!isJsonObject(request.body) || typeof request.body.dryRun !== "boolean") return;
    const { dryRun, ...input } = request.body;
    request.body = input;
    if (!dryRun) return;
    const answer = await engine.call(operationNamed(rehearsal), {
      input,
      credentials: credentialsOf(request),
    });
    return "data" in answer ? reply.send(answer.data) : send(reply, answer);
  };
}
