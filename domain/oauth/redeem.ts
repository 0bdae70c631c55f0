import { refuse } from "../errors.ts";
import { challengeOf } from "./flows.ts";
import type { Grant } from "./state.ts";

interface Presented {
  client_id: string;
  redirect_uri?: string;
  code_verifier?: string;
}

/** The account that a grant is for, provided that it is presented just as it was requested. */
export function grantedAccount(grant: Grant | undefined, presented: Presented, now: string): string {
  const { client_id, redirect_uri = null, code_verifier } = presented;
  const challenge = code_verifier === undefined ? null : challengeOf(code_verifier);
  const expired = grant !== undefined && grant.expiresAt <= now;
  const fits =
    grant?.clientId === client_id && grant.redirectUri === redirect_uri && grant.challenge === challenge;
  if (!fits || (expired && grant.challenge))
    throw refuse("INVALID_GRANT", "That code is unknown, used or expired, or is not this client's.");
  if (expired) throw refuse("EXPIRED_TOKEN", "The device code has expired.");
  if (grant.denied) throw refuse("ACCESS_DENIED", "The operator said no.");
  if (!grant.accountId) throw refuse("AUTHORIZATION_PENDING", "No operator has answered yet.");
  return grant.accountId;
}
