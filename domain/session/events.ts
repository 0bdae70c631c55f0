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
  content: { summary: Nullable(Type.String()) },
});
