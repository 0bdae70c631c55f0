import type { Failure } from "../../domain/envelope.ts";

/** A failure that is already an envelope. */
export class Failed extends Error {
  constructor(readonly envelope: Failure) {
    super(envelope.message);
  }
}
