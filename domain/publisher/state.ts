import { entity } from "../entity.ts";
import type { Application } from "./application.ts";
import { PublisherAmended, PublisherApplied, PublisherApproved, PublisherRejected } from "./events.ts";

export const PUBLISHER_STATUSES = ["pending", "approved", "rejected"] as const;

/** The name under which an account's or a team's agents are listed. */
export interface Publisher {
  id: string;
  accountId: string | null;
  teamId: string | null;
  status: (typeof PUBLISHER_STATUSES)[number];
  application: Application;
  reason: string | null;
  createdAt: string;
}

const ERASED: Application = { displayName: "", contactEmail: "" };

const pending = (application = ERASED) => ({ application, status: "pending" as const, reason: null });

export const Publisher = entity<Publisher>("publisher", {
  owner: (publisher) => publisher.accountId,
  evolve: (on) => [
    on.create(PublisherApplied, "publisherId", ({ accountId, teamId, application }, { occurredAt }) => ({
      accountId,
      teamId,
      ...pending(application),
      createdAt: occurredAt,
    })),
    on.change(PublisherAmended, "publisherId", (_publisher, { application }) => pending(application)),
    on.change(PublisherApproved, "publisherId", () => ({ status: "approved", reason: null })),
    on.change(PublisherRejected, "publisherId", (_publisher, { reason = null }) => ({
      status: "rejected",
      reason,
    })),
  ],
});
