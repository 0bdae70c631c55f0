import type { Actor } from "./caller.ts";
import type { Origin } from "./event.ts";

/** An event as the log holds it: its structure, and the seal of its content. */
export interface StoredEvent {
  type: string;
  v: number;
  data: Record<string, unknown>;
  /** The salted hash of the event's vault entry. */
  seal?: string;
}

/** The events of one command, stored all or nothing. This shape is part of the stored format. */
export interface Commit {
  position: number;
  occurred_at: string;
  run_id: string;
  actor: Actor;
  account_id: string | null;
  /** The operator whose login it came through. */
  operator_id?: string;
  command: string;
  /** What the command touched, and a guest's host, as `kind:id`, each with the account that owned it then. */
  subjects: Record<string, string | null>;
  /** The code of a refusal. A refused command has no events. */
  error?: string;
  /** How many refusals this commit stands for, when a flood of them was counted. */
  count?: number;
  /** A hash of the caller and their idempotency key. */
  key?: string;
  /** The seal of the vault entry that keeps the answer for that key. */
  receipt?: string;
  events: StoredEvent[];
}

export const originOf = (commit: Omit<Commit, "subjects" | "events">): Origin => ({
  position: commit.position,
  occurredAt: commit.occurred_at,
  runId: commit.run_id,
  actor: commit.actor,
  accountId: commit.account_id,
  operatorId: commit.operator_id,
});
