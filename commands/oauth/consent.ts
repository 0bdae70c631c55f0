import Type from "typebox";
import { AccountAlias } from "../../domain/account/register.ts";
import type { OperatorCaller } from "../../domain/caller.ts";
import { invalid } from "../../domain/errors.ts";
import { GrantApproved } from "../../domain/oauth/events.ts";
import { Reference } from "../../domain/schema.ts";
import { MINUTE_MS } from "../../domain/time.ts";
import { supervisedAccount } from "../../readmodels/operator/identify.ts";
import type { Deciding } from "../operation.ts";
import { heldAccount } from "../operator/held-account.ts";

export const GRANT_LIFETIME_MS = 10 * MINUTE_MS;

export const accountChoice = {
  account: Type.Optional(
    Reference("The supervised account that the client gets a key to. Without it, one is made."),
  ),
  alias: Type.Optional(AccountAlias),
};

/** Approves a grant for the account that the operator chose, or for a new one. */
export async function approve(
  grantId: string,
  choice: { account?: string; alias?: string },
  scope: Deciding<OperatorCaller>,
) {
  const { world, caller } = scope;
  if (choice.account && choice.alias) throw invalid("alias", "is for a new account only");
  const { accountId, events } = choice.account
    ? { accountId: (await supervisedAccount(world, caller, choice.account)).id, events: [] }
    : await heldAccount(caller.operatorId, choice.alias ?? null, scope);
  return { accountId, events: [...events, GrantApproved.of({ grantId, accountId })] };
}
