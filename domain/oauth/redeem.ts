import { refuse } from "../errors.ts";
import { READ_ONLY_PATH } from "../mcp/endpoint.ts";
import type { Audience } from "./audience.ts";
import { challengeOf } from "./flows.ts";
import type { Grant } from "./state.ts";

interface Presented {
  clientId: string;
  /** Given where the client names its resource again. */
  audience?: Audience;
  redirect_uri?: string;
  code_verifier?: string;
}

/** The terms of the key that a grant is for, provided that it is presented just as it was requested. */
export function grantedKey(grant: Grant | undefined, presented: Presented, now: string) {
  const { clientId, audience, redirect_uri = null, code_verifier } = presented;
  const challenge = code_verifier === undefined ? null : challengeOf(code_verifier);
  const expired = grant !== undefined && grant.expiresAt <= now;
  const fits =
    grant?.clientId === clientId && grant.redirectUri === redirect_uri && grant.challenge === challenge;
  if (!fits || (expired && grant.challenge))
    throw refuse("INVALID_GRANT", "That code is unknown, used or expired, or is not this client's.");
  if (expired) throw refuse("EXPIRED_TOKEN", "The device code has expired.");
  if (grant.denied) throw refuse("ACCESS_DENIED", "The operator said no.");
  if (!grant.accountId) throw refuse("AUTHORIZATION_PENDING", "No operator has answered yet.");
  if (audience && audience !== grant.audience)
    throw refuse("INVALID_TARGET", "That code was granted for another resource.");
  return {
    accountId: grant.accountId,
    mcpOnly: grant.audience !== null,
    readOnly: grant.audience === READ_ONLY_PATH,
  };
}
