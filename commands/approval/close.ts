import sql from "sql-template-tag";
import Type from "typebox";
import { ProposalMade } from "../../domain/approval/events.ts";
import { close, isPending, Proposal } from "../../domain/approval/state.ts";
import { because, Reason } from "../../domain/audit/events.ts";
import { RunCancelled } from "../../domain/run/events.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { ProposalReference, proposalSubject } from "../../readmodels/approval/subject.ts";
import { ProposalView, showingProposal } from "../../readmodels/approval/view.ts";
import { cascade } from "../cascade.ts";
import { type Chore, whileDue } from "../chore.ts";
import { write } from "../operation.ts";

export const clearProposal = write({
  name: "clear-proposal",
  summary: "Withdraw a pending proposal, and say why.",
  routes: ["POST /v0/approvals/:proposal/clear"],
  access: "signed-in",
  input: Fields({ proposal: ProposalReference, reason: Reason }),
  output: ProposalView,
  on: { proposal: proposalSubject },
  guards: [isPending],
  decide: ({ input: { reason }, subject: proposal }, scope) => ({
    events: [close(proposal, "withdrawn", oneLine("reason", reason)), because(reason)],
    answer: showingProposal(proposal.id, scope),
  }),
});

export const proposalsCloseWithRun = cascade(RunCancelled, async ({ runId }, world) =>
  (await world.find(Proposal, { runId, status: "pending" })).map((proposal) => close(proposal, "cancelled")),
);

const expire = write({
  name: "approval.expire",
  summary: "Close a proposal that nobody decided in time.",
  routes: [],
  access: "admin",
  input: Fields({ id: Uuid }),
  output: Type.Null(),
  async decide({ input: { id } }, { world }) {
    const proposal = await world.get(Proposal, id);
    return { events: proposal?.status === "pending" ? [close(proposal, "expired")] : [], answer: () => null };
  },
});

/** A proposal is refused from the moment that it expires. This says so in the audit, and to whoever is waiting. */
export const expireProposals: Chore = {
  name: "expire-proposals",
  wokenBy: [ProposalMade],
  wakesWithinMs: 60_000,
  run: ({ world, now, perform }, signal) =>
    whileDue(now, signal, {
      soonest: () =>
        world.query<{ id: string; dueAt: string }>(sql`
          select id, expires_at as "dueAt" from proposals where status = 'pending' order by expires_at limit 1`),
      act: ({ id }) => perform(expire, { id }),
    }),
};
