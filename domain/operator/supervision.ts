import type { Account } from "../account/state.ts";
import type { Caller } from "../caller.ts";

/** An operator supervises the accounts that are bound to them, and an admin also those bound to nobody. */
export const supervises = (caller: Caller, account: Account) =>
  account.operatorId === null ? caller.admin : account.operatorId === caller.operatorId;
