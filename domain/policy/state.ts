import { entity } from "../entity.ts";
import { DayMetered, PolicyMade, PolicyRetired, PolicySet } from "./events.ts";
import { NOTHING_SPENT, type Spent, strictest, type Terms } from "./terms.ts";

/**
 * The terms that were set on one mount. They also hold for the mounts that its maker and its team make later, which
 * draw on the same budgets. It outlasts its mount, or to unmount would be to escape it.
 */
export interface Policy extends Terms {
  id: string;
  /** Who made the mount. */
  accountId: string;
  teamId: string | null;
  retired: boolean;
  spent: Spent;
  /** A day begins with the first thing that is spent in it. */
  dayEndsAt: string;
}

export const spentToday = ({ spent, dayEndsAt }: Policy, now: string) =>
  now < dayEndsAt ? spent : NOTHING_SPENT;

export const Policy = entity<Policy>("policy", {
  evolve: (on) => [
    on.create(PolicyMade, "policyId", ({ accountId, teamId }, { occurredAt }) => ({
      ...strictest([]),
      accountId,
      teamId,
      retired: false,
      spent: NOTHING_SPENT,
      dayEndsAt: occurredAt,
    })),
    on.change(PolicySet, "policyId", (_policy, { mode, budgets }) => ({ mode, budgets })),
    on.change(PolicyRetired, "policyId", () => ({ retired: true })),
    on.change(DayMetered, "policyId", (_policy, { spent, endsAt }) => ({ spent, dayEndsAt: endsAt })),
  ],
});
