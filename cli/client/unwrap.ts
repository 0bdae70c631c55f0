import { Readable } from "node:stream";
import { failure } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { Failed } from "./failed.ts";
import { Unanswered } from "./http.ts";
import type { OperationName } from "./operations.ts";
import type { Delivery } from "./retry.ts";

/** The answer of a call that succeeded. Anything else is thrown. */
export function unwrap(operation: OperationName, last: Delivery["last"], { origin }: URL) {
  if (last instanceof Unanswered) {
    const code = last.code === "TIMEOUT" ? "TIMEOUT" : "NETWORK_ERROR";
    throw new Failed(failure(operation, refuse(code, `No answer came from ${origin} (${last.code}).`)));
  }
  if (last instanceof Readable || last.ok) return last;
  throw new Failed(last);
}
