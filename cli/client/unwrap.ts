import { Readable } from "node:stream";
import { failure } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { Failed } from "./failed.ts";
import { Unanswered } from "./http.ts";
import type { OperationName } from "./operations.ts";
import type { Delivery } from "./retry.ts";

export const unanswered = ({ code }: Unanswered, { origin }: URL) =>
  refuse(code === "TIMEOUT" ? "TIMEOUT" : "NETWORK_ERROR", `No answer came from ${origin} (${code}).`);

/** The answer of a call that succeeded. Anything else is thrown. */
export function unwrap(operation: OperationName, last: Delivery["last"], url: URL) {
  if (last instanceof Unanswered) throw new Failed(failure(operation, unanswered(last, url)));
  if (last instanceof Readable || last.ok) return last;
  throw new Failed(last);
}
