import { randomUUID } from "node:crypto";
import { signToken } from "../../domain/account/sign.ts";
import { BINDING_PROOF } from "../../domain/operator/links.ts";
import type { Identity } from "../config/identities.ts";

type Signer = Pick<Identity, "accountId" | "secretKey">;

export function singleUseToken({ accountId, secretKey }: Signer, sub: string, lifetimeMs: number) {
  const exp = Math.floor((Date.now() + lifetimeMs) / 1000);
  return {
    token: signToken({ sub, iss: accountId, exp, jti: randomUUID() }, secretKey),
    expiresAt: new Date(exp * 1000).toISOString(),
  };
}

/** Half of what the server allows, so that the two clocks may differ either way. */
export const bindingProof = (signer: Signer) =>
  singleUseToken(signer, BINDING_PROOF.sub, BINDING_PROOF.longestMs / 2).token;
