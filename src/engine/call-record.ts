import type { Caller } from "../../domain/caller.ts";

/** What may be told of a call outside the store: no input, no URL, and no credential. */
export interface CallRecord {
  command: string;
  actor: Caller["actor"];
  account_id?: string;
  operator_id?: string;
  run_id?: string;
  position?: number;
  error?: string;
  ms: number;
}
