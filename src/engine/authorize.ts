import type { Actor, Caller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { identify } from "../../readmodels/account/identify.ts";
import type { Access } from "../../readmodels/operation.ts";
import type { World } from "../../readmodels/scope.ts";

/** What a door knows about whoever is calling. */
export interface Credentials {
  actor: Actor;
  apiKey?: string;
  /** The door has made sure that the caller holds the store itself. */
  holdsStore?: boolean;
}

/** Says who is calling, and refuses them unless they have the access that an operation asks for. */
export async function authorize(access: Access, credentials: Credentials, world: World): Promise<Caller> {
  const { actor, apiKey, holdsStore: admin = false } = credentials;
  const accountId = apiKey === undefined ? null : await identify(world, apiKey);
  if (access === "admin" && !admin) throw refuse("ADMIN_REQUIRED", "Only an admin may do that.");
  if (!accountId && (access === "account" || (access === "signed-in" && !admin))) {
    throw refuse("UNAUTHORIZED", "This needs an API key, sent as `Authorization: Bearer <key>`.");
  }
  return { actor, accountId, admin };
}
