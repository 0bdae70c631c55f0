import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Time, Uuid } from "../schema.ts";

export const CLOSINGS = ["approved", "declined", "withdrawn", "expired", "cancelled"] as const;

const Named = { proposalId: Uuid, mountId: Uuid };

/** `request` is all that an approval will act on. It never changes, and holds no secret. */
export const ProposalMade = event("proposal.made", {
  structure: { ...Named, accountId: Type.String(), kind: Type.String(), expiresAt: Time },
  content: { summary: Type.String(), request: JsonObject },
});

export const ProposalClosed = event("proposal.closed", {
  structure: { ...Named, status: Type.Enum(CLOSINGS) },
  content: { reason: Nullable(Type.String()) },
});
