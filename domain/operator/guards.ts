import type { Account } from "../account/state.ts";
import type { Guard } from "../guard.ts";
import { supervises } from "./supervision.ts";

/** An admin may unbind any account, or one whose operator has left could never be bound again. */
export const mayUnbind: Guard<Account> = {
  code: "NOT_SUPERVISED",
  holds: "The caller is the account's operator, or an admin.",
  blocks: (account, { caller }) =>
    !caller.admin && !supervises(caller, account) && "Only the account's operator or an admin may unbind it.",
};
