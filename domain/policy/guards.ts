import type { Guard } from "../guard.ts";
import { overBudget } from "./budget.ts";
import type { Policy } from "./state.ts";
import { strictest } from "./terms.ts";

export const isMonitored = (policies: Policy[]) => strictest(policies).mode === "monitor";

/** What a mount's policies make of an effect. Either of these refusals commits something, so neither is enforced. */
export const policyAllowsEffects: Guard<{ policies: Policy[] }>[] = [
  {
    code: "APPROVAL_REQUIRED",
    holds: "The mount's mode is apply.",
    blocks: ({ policies }) =>
      isMonitored(policies) && "The mount's mode is monitor, so each effect waits for an operator.",
  },
  {
    code: "BREAKER_OPEN",
    holds: "The mount is within its budgets for effects.",
    blocks: ({ policies }, { now }) => !isMonitored(policies) && overBudget("effects", { policies }, now),
  },
];
