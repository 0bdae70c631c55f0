import { isAccountId } from "../../domain/account/id.ts";
import { Account, areColleagues } from "../../domain/account/state.ts";
import { supervises } from "../../domain/operator/supervision.ts";
import { Reference } from "../../domain/schema.ts";
import { referred, type Scope, type World } from "../scope.ts";
import type { Subject } from "../subject.ts";

export const AccountReference = Reference("An account's id or alias.");

export const findAccount = (world: World, idOrAlias: string) =>
  isAccountId(idOrAlias) ? world.get(Account, idOrAlias) : world.one(Account, { alias: idOrAlias });

export async function aliasOf(world: World, accountId: string | null): Promise<string | null> {
  return accountId ? (await referred(world, Account, accountId)).alias : null;
}

export async function isColleague({ world, caller, settings }: Scope, accountId: string): Promise<boolean> {
  if (!caller.accountId) return false;
  const self = await referred(world, Account, caller.accountId);
  return areColleagues(self, await referred(world, Account, accountId), settings);
}

/** Whether the caller is the account's operator, or an admin while it has none. */
export async function isSupervisor({ world, caller }: Scope, accountId: string): Promise<boolean> {
  return supervises(caller, await referred(world, Account, accountId));
}

/** Any account can be addressed by any other, so none is hidden. */
export const accountSubject: Subject<Account> = {
  kind: "account",
  missing: "ACCOUNT_NOT_FOUND",
  find: (reference, { world }) => findAccount(world, reference),
  id: (account) => account.id,
};
