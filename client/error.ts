import type { ErrorCode } from "./catalog.ts";

/** The envelope of a call that failed. Some codes add fields, such as `current_revision`. */
export interface Failure {
  schema_version: 1;
  command: string;
  occurred_at: string;
  run_id?: string;
  position?: number;
  ok: false;
  error: string;
  message: string;
  fix: string;
  retryable: boolean;
  details?: { path: (string | number)[]; message: string }[];
  [field: string]: unknown;
}

/** A call was refused, or was not answered. */
export class RiplogError extends Error {
  override readonly name = "RiplogError";
  /** A newer server may send one that is not listed. */
  readonly code: ErrorCode;
  readonly envelope: Failure;
  /** A write's idempotency key. After `OUTCOME_UNKNOWN`, make the same call under it to learn the outcome. */
  readonly key: string | undefined;

  constructor(envelope: Failure, key?: string) {
    super(envelope.message);
    this.code = envelope.error as ErrorCode;
    this.envelope = envelope;
    this.key = key;
  }
}
