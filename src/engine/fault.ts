import { Refusal, refuse } from "../../domain/errors.ts";

/** What a caller is told of an error. A full disk is no fault of the request's, and passes. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return ["ENOSPC", "EDQUOT"].includes(Object(error).code)
    ? refuse("UNAVAILABLE", "The server's disk is full.")
    : refuse("INTERNAL_ERROR", "The server met a fault.");
}
