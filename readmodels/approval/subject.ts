import { Proposal } from "../../domain/approval/state.ts";
import { Reference } from "../../domain/schema.ts";
import { overseenMountSubject } from "../mount/overseen.ts";
import type { Subject } from "../subject.ts";

export const ProposalReference = Reference("A proposal's id.");

/** A proposal is seen by the account that made it, while that has the mount, and by the mount's operator. */
export const proposalSubject: Subject<Proposal> = {
  kind: "proposal",
  async find(id, scope) {
    const { accountId } = scope.caller;
    const proposal = await scope.world.get(Proposal, id.toLowerCase());
    if (!proposal || (accountId && accountId !== proposal.accountId)) return undefined;
    return (await overseenMountSubject.find(proposal.mountId, scope)) && proposal;
  },
  id: (proposal) => proposal.id,
};
