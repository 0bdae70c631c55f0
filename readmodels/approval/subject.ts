import { Proposal } from "../../domain/approval/state.ts";
import { PROPOSAL_KIND } from "../../domain/schedule/terms.ts";
import { Reference } from "../../domain/schema.ts";
import { overseenMountSubject } from "../mount/overseen.ts";
import type { Scope } from "../scope.ts";
import type { Subject } from "../subject.ts";
import { askedMountSubject } from "../task/subject.ts";

export const ProposalReference = Reference("A proposal's id.");

/** Its mount, if the caller has that. For a schedule it is enough that they may hand the mount work. */
export const proposedMount = async ({ kind, mountId }: Proposal, scope: Scope) =>
  kind === PROPOSAL_KIND && scope.caller.accountId
    ? (await askedMountSubject.find(mountId, scope))?.mount
    : overseenMountSubject.find(mountId, scope);

/** A proposal is seen by the account that made it, while that has the mount, and by the mount's operator. */
export const proposalSubject: Subject<Proposal> = {
  kind: "proposal",
  async find(id, scope) {
    const { accountId } = scope.caller;
    const proposal = await scope.world.get(Proposal, id.toLowerCase());
    if (!proposal || (accountId && accountId !== proposal.accountId)) return undefined;
    return (await proposedMount(proposal, scope)) && proposal;
  },
  id: (proposal) => proposal.id,
};
