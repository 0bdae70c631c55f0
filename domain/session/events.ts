import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time, Uuid } from "../schema.ts";

const tokenDigest = Type.String();

export const SessionStarted = event("session.started", {
  structure: {
    tokenDigest,
    runId: Uuid,
    agentId: Uuid,
    mountId: Uuid,
    accountId: Type.String(),
    command: Nullable(Type.String()),
    expiresAt: Time,
  },
});

export const MemoryRewritten = event("session.memory_rewritten", {
  structure: { tokenDigest, artifactId: Uuid },
});

/** All but `finished` happen to a session from outside. */
export const END_REASONS = ["finished", "expired", "unmounted", "agent-deleted", "left-team"] as const;

export const SessionEnded = event("session.ended", {
  structure: { tokenDigest, reason: Type.Enum(END_REASONS), outputId: Nullable(Uuid) },
});

/** It is an event of the mount's too, so that its content is erased with the mount. */
export const SessionSummarized = event("session.summarized", {
  structure: { tokenDigest, mountId: Uuid },
  content: { summary: Type.String() },
});

export const SummaryRemoved = event("session.summary_removed", { structure: { tokenDigest } });
