import Type, { type Static } from "typebox";
import { Count, Fields, Uuid } from "../schema.ts";

/** A task is `blocked` while a task that it comes after is not done. */
export const STATUSES = [
  "blocked",
  "queued",
  "running",
  "needs_you",
  "paused",
  "done",
  "failed",
  "cancelled",
] as const;
export type Status = (typeof STATUSES)[number];

export const FINISHED: Status[] = ["done", "failed", "cancelled"];

/** How a run ends when its worker says so. One that is `released` is handed back for another try. */
const REPORTED = ["completed", "asked", "failed", "released"] as const;

/** How a run ends when it is taken from its worker. */
const LOST = ["expired", "paused", "cancelled"] as const;

export const Ending = Type.Enum([...REPORTED, ...LOST]);
export type Ending = Static<typeof Ending>;

export const isLost = (ending: Ending | null) => LOST.some((each) => each === ending);

export const Verdict = Type.Enum(["accepted", "needs_changes", "rejected"]);
export type Verdict = Static<typeof Verdict>;

export const MessageKind = Type.Enum(["question", "answer", "note"]);

/** One version of an artifact, as it was when a task was given it. */
export const Pin = Type.Object({ artifact_id: Uuid, version_id: Uuid, sha256: Type.String() });
export type Pin = Static<typeof Pin>;

const Tokens = Type.With(Count, { maximum: 1e12 });

/** What a worker says that a run has used so far. The server cannot check it. */
export const Usage = Fields({
  input_tokens: Type.Optional(Tokens),
  output_tokens: Type.Optional(Tokens),
  cost_usd: Type.Optional(Type.Number({ minimum: 0, maximum: 1e6 })),
});
export type Usage = Static<typeof Usage>;

export const USUAL_ATTEMPTS = 3;
export const USUAL_LEASE_SECONDS = 60;
export const SHORTEST_LEASE_SECONDS = 5;
