import Type from "typebox";
import { event } from "../event.ts";
import { Count, Nullable, Time, Uuid } from "../schema.ts";

export const HarnessProbed = event("tool.probed", {
  structure: {
    accountId: Type.String(),
    agentId: Uuid,
    agentVersion: Count,
    /** The implementations for which the harness has what it needs. */
    met: Type.Array(Type.String()),
    probedAt: Time,
  },
});

export const ProbeDiscarded = event("tool.probe_discarded", {
  structure: { accountId: Type.String(), agentId: Uuid },
});

export const Binding = Type.Object({
  bind: Type.String(),
  kind: Type.String(),
  impl: Nullable(Type.String()),
});

export const ToolsBound = event("tool.bound", {
  structure: { runId: Uuid, bindings: Type.Array(Binding) },
});

export const PROVENANCES = ["harness", "webhook", "system"] as const;

export const ToolResultSubmitted = event("tool.submitted", {
  structure: {
    submissionId: Type.String(),
    mountId: Uuid,
    bind: Type.String(),
    /** What the caller claimed. The commit's actor is what is known. */
    claimedSource: Type.Enum(PROVENANCES),
    payloadFingerprint: Type.String(),
    rowIds: Type.Array(Uuid),
    duplicates: Count,
    artifactId: Nullable(Uuid),
  },
});

/** A feed's item or a mail has been taken in, and will not be again. */
export const ItemSeen = event("tool.item_seen", { structure: { fingerprint: Type.String(), mountId: Uuid } });
