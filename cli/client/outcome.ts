import { failure } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import type { Delivery } from "./retry.ts";

/** The failure of a write that may have been applied. `kept` is a sentence on what has become of it. */
export function unsettledFailure(operation: string, last: Delivery["last"], key: string, kept: string) {
  const why = "message" in last ? last.message.replace(/\.$/, "") : "";
  if ("ok" in last && !last.ok && last.error === "UNFINISHED")
    return failure(operation, refuse("UNFINISHED", `${why}. ${kept}.`, { key }));
  const message = `It is not known whether ${operation} was applied (${why}). ${kept}.`;
  return failure(operation, refuse("OUTCOME_UNKNOWN", message, { key }));
}
