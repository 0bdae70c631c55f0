import type { ServerResponse } from "node:http";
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

export type Sender = Pick<Call, "credentials" | "run" | "bytes">;

/** Once the sender has hung up, the call that waits is ended and no other begins. */
export function callsAs(engine: Engine, sender: Sender, response: ServerResponse): Calls {
  let endWait = () => {};
  response.once("close", () => endWait());
  const onHangUp = (gone: () => void) => {
    endWait = gone;
    if (response.destroyed) gone();
  };
  const call = async (operation: Operation, given: object, idempotencyKey?: string) => {
    if (response.destroyed) throw new Error("The caller has hung up.");
    const input = JSON.parse(JSON.stringify(given));
    const answer = await engine.call(operation, { ...sender, input, idempotencyKey, onHangUp });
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
