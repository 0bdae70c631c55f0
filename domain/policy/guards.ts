import type { Guard } from "../guard.ts";
import { overBudget, type Purse } from "./budget.ts";
import type { Policy } from "./state.ts";
import { type Spent, strictest } from "./terms.ts";

export const isMonitored = (policies: Policy[]) => strictest(policies).mode === "monitor";

/** Either of these refusals commits something, so neither is simply enforced. */
export const appliesEffects: Guard<Policy[]> = {
  code: "APPROVAL_REQUIRED",
  holds: "The mount's mode is apply.",
  blocks: (policies) =>
    isMonitored(policies) && "The mount's mode is monitor, so each effect waits for an operator.",
};

export const isWithinBudget = (what: keyof Spent, mountId: string): Guard<Purse> => ({
  code: "BREAKER_OPEN",
  holds: `The mount is within its budgets for ${what}, of the run and of the day.`,
  blocks(purse, { now }) {
    const reason = overBudget(what, purse, now);
    return reason && `${reason} Going past it opens the breaker of mount:${mountId}.`;
  },
});
