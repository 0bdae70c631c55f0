import { entity } from "../entity.ts";
import type { Guard } from "../guard.ts";
import type { JsonObject } from "../schema.ts";
import { CLOSINGS, ProposalClosed, ProposalMade } from "./events.ts";

export const PROPOSAL_STATUSES = ["pending", ...CLOSINGS] as const;

/** Something that waits for an operator. An effect that is approved keeps its proposal's id. */
export interface Proposal {
  id: string;
  mountId: string;
  accountId: string;
  runId: string;
  kind: string;
  summary: string;
  request: JsonObject;
  status: (typeof PROPOSAL_STATUSES)[number];
  revision: number;
  createdAt: string;
  expiresAt: string;
  closedAt: string | null;
  /** The operator who closed it, if one did. */
  closedBy: string | null;
  reason: string | null;
}

export const Proposal = entity<Proposal>("proposal", {
  owner: (proposal) => proposal.accountId,
  evolve: (on) => [
    on.create(ProposalMade, "proposalId", ({ proposalId, summary = "", request = {}, ...made }, origin) => ({
      ...made,
      runId: origin.runId,
      summary,
      request,
      status: "pending",
      revision: 1,
      createdAt: origin.occurredAt,
      closedAt: null,
      closedBy: null,
      reason: null,
    })),
    on.change(ProposalClosed, "proposalId", ({ revision }, { status, reason = null }, origin) => ({
      status,
      revision: revision + 1,
      closedAt: origin.occurredAt,
      closedBy: origin.operatorId ?? null,
      reason,
    })),
  ],
});

/** It has expired from the moment that it is due to, whenever a chore gets round to saying so. */
export const statusOf = ({ status, expiresAt }: Proposal, now: string) =>
  status === "pending" && expiresAt <= now ? "expired" : status;

export const isPending: Guard<Proposal> = {
  code: "PROPOSAL_CLOSED",
  holds: "The proposal is pending.",
  blocks(proposal, { now }) {
    const status = statusOf(proposal, now);
    return status !== "pending" && `The proposal ${status === "expired" ? "has" : "was"} ${status}.`;
  },
};

export const close = (
  { id, mountId }: Proposal,
  status: (typeof CLOSINGS)[number],
  reason: string | null = null,
) => ProposalClosed.of({ proposalId: id, mountId, status, reason });
