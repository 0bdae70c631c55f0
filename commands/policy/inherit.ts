import { AgentMounted } from "../../domain/mount/events.ts";
import { MountGoverned } from "../../domain/policy/events.ts";
import { Policy } from "../../domain/policy/state.ts";
import { restricts } from "../../domain/policy/terms.ts";
import { Membership } from "../../domain/team/state.ts";
import { cascade } from "../cascade.ts";

/** However a mount comes to be, and of whatever agent, it is under the policies of its maker and their teams. */
export const mountsInheritPolicies = cascade(
  AgentMounted,
  async ({ mountId, createdBy: accountId }, world) => {
    const teamId = (await world.find(Membership, { accountId })).map((membership) => membership.teamId);
    const found = [
      ...(await world.find(Policy, { accountId, retired: false })),
      ...(teamId.length > 0 ? await world.find(Policy, { teamId, retired: false }) : []),
    ];
    const policyIds = [...new Set(found.filter(restricts).map(({ id }) => id))].sort();
    return policyIds.length > 0 ? [MountGoverned.of({ mountId, policyIds })] : [];
  },
);
