import type { Caller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { findKey } from "../../readmodels/account/identify.ts";
import type { Operation } from "../catalog.ts";
import type { Call, Engine } from "../engine/engine.ts";
import { takesFile } from "./arguments.ts";
import type { Connection, ToolCall } from "./call.ts";
import { withInlineFile } from "./inline-file.ts";

/** What the door knows of a request. Its run and key serve a call whose arguments name none. */
export interface Visit extends Omit<Call, "input"> {
  caller: Caller;
  bytes: number;
  bodyLimit(operation: Operation): number;
}

/** Its answer is a key to the account, or a code for one. */
const makesCredential = (operation: Operation) =>
  operation.kind === "write" && operation.secretAnswer && operation.name.startsWith("auth.");

export function connect(
  engine: Engine,
  { caller, bodyLimit, ...visit }: Visit,
): Omit<Connection, "selection"> {
  const { present, blobs } = engine.store;

  async function call(operation: Operation, given: ToolCall) {
    const limit = bodyLimit(operation);
    if (visit.bytes > limit)
      throw refuse("PAYLOAD_TOO_LARGE", `The call is past the limit of ${limit} bytes.`);
    // Such a key would outlive the grant's revocation, and reach beyond its audience.
    if (makesCredential(operation) && (await findKey(present.world, visit.credentials.apiKey))?.mcpOnly)
      throw refuse("FORBIDDEN", "A client that an operator let in cannot make keys of its own.");
    const { input, run = visit.run, idempotencyKey = visit.idempotencyKey } = given;
    const whole = { ...visit, input, run, idempotencyKey };
    const answer = await (input.file !== undefined && takesFile(operation)
      ? withInlineFile(whole, { caller, staging: blobs.staging }, (file) =>
          engine.call(operation, { ...whole, input: { ...input, file } }),
        )
      : engine.call(operation, whole));
    // The key may be one that `rip mcp` made, which the model could not otherwise repeat.
    return operation.kind === "write" && idempotencyKey && "retryable" in answer && answer.retryable
      ? { ...answer, fix: `Call it again with the idempotency_key ${idempotencyKey}.` }
      : answer;
  }

  return { call, fail: (operation, error) => engine.fail(operation, error) };
}
