import { invalid, refuse } from "../errors.ts";
import { Matching } from "../schema.ts";
import { AccountRegistered } from "./events.ts";
import { isAccountId } from "./id.ts";
import type { Account } from "./state.ts";

export const AccountAlias = Matching(
  /^[a-z0-9][a-z0-9._-]{0,63}$/,
  "1 to 64 lowercase letters, digits, dots, hyphens or underscores, starting with a letter or digit",
);

const RESERVED_ALIASES = ["tokenrip", "riplog", "me"];

export function assertAliasIsFree(alias: string, holder: Account | undefined): void {
  if (RESERVED_ALIASES.includes(alias) || isAccountId(alias)) throw invalid("alias", "is reserved");
  if (holder) throw refuse("ALIAS_TAKEN", `Another account has the alias ${alias}.`);
}

/** A new account, which has no API key yet. */
export function newAccount(
  { accountId, alias }: { accountId: string; alias: string | null },
  existing: { sameKey?: Account; sameAlias?: Account },
) {
  // Registering proves no possession of the private key, so a known key never gets an API key this way.
  if (existing.sameKey) throw refuse("ACCOUNT_EXISTS", "That public key is already registered.");
  if (alias) assertAliasIsFree(alias, existing.sameAlias);
  return AccountRegistered.of({ accountId, alias });
}
