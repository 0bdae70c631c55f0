import type { Account } from "../account/state.ts";
import type { Guard } from "../guard.ts";
import { supervises } from "../operator/supervision.ts";
import type { Run } from "../run/state.ts";

export interface OwnedRun extends Run {
  account: Account | undefined;
}

/** What a person did is theirs alone, so an account can never take back its operator's undo. */
export const mayUndo: Guard<OwnedRun> = {
  code: "FORBIDDEN",
  holds: "The run is the caller's own, or that of an account which they supervise.",
  blocks({ operatorId, account }, { caller }) {
    if (operatorId && operatorId !== caller.operatorId)
      return "Only the operator who made the run may undo it.";
    const answersFor = account ? account.id === caller.accountId || supervises(caller, account) : operatorId;
    return !answersFor && "Only the run's account, or its operator, may undo it.";
  },
};
