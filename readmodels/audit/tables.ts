import type { Actor } from "../../domain/caller.ts";
import type { Commit } from "../../domain/commit.ts";
import { table } from "../table.ts";

export const RESULTS = ["applied", "refused", "rolled_back"] as const;

/** One command, applied or refused. */
export interface Attempt {
  position: number;
  runId: string;
  occurredAt: string;
  actor: Actor;
  accountId: string | null;
  operatorId: string | null;
  command: string;
  result: (typeof RESULTS)[number];
  error: string | null;
  count: number;
  subjects: Commit["subjects"];
  /** The types of its events. */
  events: string[];
}

export const attempts = table<Attempt>("attempts", {
  columns: {
    position: "bigint",
    runId: "uuid",
    occurredAt: "timestamptz",
    actor: "text",
    accountId: "text",
    operatorId: "uuid",
    command: "text",
    result: "text",
    error: "text",
    count: "integer",
    subjects: "json",
    events: "json",
  },
  key: ["position"],
  indexes: ["(run_id, position)", "(account_id, position)"],
});

/** Finds attempts, in log order, by a subject, the `ownerTag` of an account whose things they changed, or an `operatorTag`. */
export interface AttemptTag {
  tag: string;
  position: number;
}

export const attemptTags = table<AttemptTag>("attempt_tags", {
  columns: { tag: "text", position: "bigint" },
  key: ["tag", "position"],
});

export const ownerTag = (accountId: string) => `owner:${accountId}`;

export const operatorTag = (operatorId: string) => `by:${operatorId}`;

/** The reason that was given with an attempt. */
export const attemptReasons = table<{ position: number; reason: string | null }>("attempt_reasons", {
  columns: { position: "bigint", reason: "text" },
  key: ["position"],
});
