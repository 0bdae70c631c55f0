import { keyBarrier } from "../../domain/account/key.ts";
import type { Key } from "../../domain/account/state.ts";
import type { Actor, Caller } from "../../domain/caller.ts";
import { type Refusal, refuse } from "../../domain/errors.ts";
import { isLoginToken } from "../../domain/operator/login.ts";
import { identify } from "../../readmodels/account/identify.ts";
import type { Access } from "../../readmodels/operation.ts";
import { identifyOperator, supervisedAccount } from "../../readmodels/operator/identify.ts";
import type { World } from "../../readmodels/scope.ts";
import { holding } from "../../readmodels/share/identify.ts";
import type { Operation } from "../catalog.ts";

/** What a door knows about whoever is calling. */
export interface Credentials {
  actor: Actor;
  /** An account's API key, or the token of an operator's login. */
  apiKey?: string;
  /** The supervised account with whose rights an operator acts. */
  account?: string;
  /** The token of a share link. */
  link?: string;
  /** The door has made sure that the caller holds the store itself. */
  holdsStore?: boolean;
}

/** At these levels an operator acts in their own right, whatever account they name. */
const ABOVE_ACCOUNTS: Access[] = ["operator", "admin", "store"];

/** At any other level a share link is ignored, so an operation has to ask for its holders. */
const OPEN_TO_LINKS: Access[] = ["anyone", "guest"];

/** Who is calling, and the terms of their API key if they bear one. */
export interface Identity {
  caller: Caller;
  key?: Key;
}

export async function authenticate(
  access: Access,
  credentials: Credentials,
  world: World,
  now: string,
): Promise<Identity> {
  const { actor, apiKey, account, link, holdsStore = false } = credentials;
  let caller: Caller;
  let key: Key | undefined;
  // Only `/v0` takes a login, so that no tool can ever be handed an operator's powers.
  if (actor === "cli" && isLoginToken(apiKey)) {
    caller = await identifyOperator(world, apiKey, now);
    if (account !== undefined && !ABOVE_ACCOUNTS.includes(access))
      caller = { ...caller, accountId: (await supervisedAccount(world, caller, account)).id, admin: false };
  } else if (account !== undefined) {
    throw refuse("OPERATOR_REQUIRED", "Only an operator's login can name an account to act as.");
  } else {
    key = apiKey === undefined ? undefined : await identify(world, apiKey, actor, now);
    caller = { actor, accountId: key?.accountId ?? null, admin: holdsStore, holdsStore };
  }
  if (link !== undefined && OPEN_TO_LINKS.includes(access)) caller = await holding(link, caller, world, now);
  return { caller, key };
}

/** Why a caller lacks the access that an operation asks for, if they do. */
export function barrier(
  access: Access,
  { accountId, operatorId, admin, holdsStore, actor }: Caller,
): Refusal | undefined {
  if (access === "operator" && !operatorId)
    return refuse("OPERATOR_REQUIRED", "Only an operator's login may do that.");
  if (access === "admin" && !admin) return refuse("ADMIN_REQUIRED", "Only an admin may do that.");
  if (access === "store" && !holdsStore)
    return refuse("STORE_REQUIRED", "Only whoever holds the store itself may do that.");
  if (accountId || (access === "guest" && actor === "guest")) return undefined;
  const needsAccount = access === "account" || access === "guest";
  if (needsAccount && operatorId)
    return refuse("ACCOUNT_REQUIRED", "That is something that an account does.");
  if (needsAccount || (access === "signed-in" && !admin && !operatorId)) {
    return refuse("UNAUTHORIZED", "This needs an API key, sent as `Authorization: Bearer <key>`.");
  }
  return undefined;
}

/** The same for an operation: a write also needs a key that may write. */
export const barrierTo = ({ access, kind }: Pick<Operation, "access" | "kind">, { caller, key }: Identity) =>
  barrier(access, caller) ?? (kind === "write" ? keyBarrier(key) : undefined);
