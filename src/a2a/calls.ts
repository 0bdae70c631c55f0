import {
  JsonRpcTransportError,
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { Static } from "typebox";
import type { Failure } from "../../domain/envelope.ts";
import { type ErrorCode, errorCatalogue } from "../../domain/errors.ts";
import type { Operation } from "../catalog.ts";
import type { Call, Engine } from "../engine/engine.ts";

/** JSON-RPC's code for an error of the server's own, which is what a refusal is where A2A has no word for it. */
const REFUSED = -32000;

/** Calls an operation as the request's sender, and throws its refusal as an error of A2A's. */
export type Calls = <Called extends Operation>(
  operation: Called,
  input: Static<Called["input"]>,
  idempotencyKey?: string,
) => Promise<Static<Called["output"]>>;

export function callsAs(engine: Engine, sender: Omit<Call, "input">): Calls {
  const call = async (operation: Operation, given: object, idempotencyKey?: string) => {
    const input = JSON.parse(JSON.stringify(given));
    const answer = await engine.call(operation, { ...sender, input, idempotencyKey });
    if (!("ok" in answer)) throw new Error(`${operation.name} answers bytes`);
    if (answer.ok) return answer.data;
    throw a2aError(answer);
  };
  return call as Calls;
}

function a2aError({ command, error, message: problem, fix }: Failure): Error {
  const message = `${error}: ${problem}`;
  const { status } = errorCatalogue[error as ErrorCode];
  if (error === "NOT_FOUND" && command !== "task.create") return new TaskNotFoundError(message);
  if (error === "TASK_FINISHED") return new UnsupportedOperationError(message);
  if (status === 400 || status === 413) return new RequestMalformedError(message);
  return new JsonRpcTransportError({
    jsonrpc: "2.0",
    id: null,
    error: { code: REFUSED, message: `${message} ${fix}` },
  });
}
