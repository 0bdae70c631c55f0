import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";
import { Application } from "./application.ts";

export const PublisherApplied = event("publisher.applied", {
  structure: {
    publisherId: Uuid,
    /** Exactly one of these two is the applicant. */
    accountId: Nullable(Type.String()),
    teamId: Nullable(Uuid),
  },
  content: { application: Application },
});

/** An amended application waits for a decision again. */
export const PublisherAmended = event("publisher.amended", {
  structure: { publisherId: Uuid },
  content: { application: Application },
});

export const PublisherApproved = event("publisher.approved", { structure: { publisherId: Uuid } });

/** Also takes an approval back. */
export const PublisherRejected = event("publisher.rejected", {
  structure: { publisherId: Uuid },
  content: { reason: Nullable(Type.String()) },
});
