import Type from "typebox";
import { Account } from "../../domain/account/state.ts";
import { close, isPending, type Proposal } from "../../domain/approval/state.ts";
import { because, Reason } from "../../domain/audit/events.ts";
import { accountBreakerIsClosed, mountBreakerIsClosed } from "../../domain/breaker/guards.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { assertRevision } from "../../domain/revision.ts";
import { Count, Fields } from "../../domain/schema.ts";
import { lineOrNull } from "../../domain/text.ts";
import { ProposalReference, proposalSubject, proposedMount } from "../../readmodels/approval/subject.ts";
import { ProposalView, proposalView } from "../../readmodels/approval/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { type Deciding, write } from "../operation.ts";
import { byOperator } from "../operator/check-password.ts";
import { proposalKind } from "./kinds.ts";

interface Decided {
  id: string;
  kind: string;
  next?: object;
}

export const decide = write({
  name: "approval.decide",
  summary:
    "Approve or decline a proposal. What is approved is carried out once, and the answer says how it went.",
  routes: ["POST /v0/approvals/:proposal/decision"],
  access: "operator",
  input: Fields({
    proposal: ProposalReference,
    decision: Type.Enum(["approve", "decline"]),
    expected_revision: Count,
    reason: Type.Optional(Reason),
  }),
  output: ProposalView,
  on: { proposal: proposalSubject },
  guards: [isPending],
  explains: ["proposal"],
  runOf: (proposal) => proposal.runId,
  async decide({ input, subject: proposal }, scope) {
    assertRevision(proposal, input.expected_revision);
    const reason = lineOrNull("reason", input.reason);
    const approved = input.decision === "approve" ? await approve(proposal, scope) : undefined;
    return {
      by: byOperator(scope.caller.operatorId, proposal.accountId),
      events: [
        close(proposal, approved ? "approved" : "declined", reason),
        ...(approved?.events ?? []),
        ...(reason ? [because(reason)] : []),
      ],
      answer: (): Decided => ({ id: proposal.id, kind: proposal.kind, next: approved?.next }),
    };
  },
  present: {
    from: Type.Unsafe<Decided>({}),
    async make({ id, kind, next }, scope, { repeated }) {
      if (next && !repeated) await proposalKind(kind).follow?.(next, scope);
      return proposalView(await resolve(proposalSubject, id, scope), scope);
    },
  },
});

/** An approval lends the proposal nothing but leave: it has its account's rights, as they are now. */
async function approve(proposal: Proposal, scope: Deciding) {
  const { accountId, kind } = proposal;
  const proposing = {
    ...scope,
    caller: { ...scope.caller, accountId, admin: false },
  } as Deciding<AccountCaller>;
  const mount = await proposedMount(proposal, proposing);
  if (!mount) throw refuse("PROPOSAL_STALE", "The account that proposed it no longer has the mount.");
  enforce([accountBreakerIsClosed], await referred(scope.world, Account, accountId), scope);
  enforce([mountBreakerIsClosed], { mount }, scope);
  return proposalKind(kind).approve(proposal, mount, proposing);
}
