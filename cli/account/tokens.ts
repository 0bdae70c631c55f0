import { randomUUID } from "node:crypto";
import { signToken } from "../../domain/account/sign.ts";
import { BINDING_PROOF } from "../../domain/operator/links.ts";
import { codeOf } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import type { Identity } from "../config/identities.ts";

type Signer = Pick<Identity, "accountId" | "secretKey">;

/** The server that a token is for, and the time there. */
export interface Audience {
  origin: string;
  now: string;
}

export function singleUseToken(signer: Signer, sub: string, lifetimeMs: number, { origin, now }: Audience) {
  const exp = Math.ceil((Date.parse(now) + lifetimeMs) / 1000);
  return {
    token: signToken({ sub, iss: signer.accountId, aud: origin, exp, jti: randomUUID() }, signer.secretKey),
    expiresAt: new Date(exp * 1000).toISOString(),
  };
}

/** Half of what the server allows, so that the two clocks may differ either way. */
export const bindingProof = (signer: Signer, audience: Audience) =>
  singleUseToken(signer, BINDING_PROOF.sub, BINDING_PROOF.longestMs / 2, audience).token;

/** Makes a call that holds a token. The server's clock judges it, so if it is refused, it is signed by that one. */
export async function signedCall<Answer>(client: Client, call: (audience: Audience) => Promise<Answer>) {
  const { origin } = client.url;
  try {
    return await call({ origin, now: new Date().toISOString() });
  } catch (error) {
    if (codeOf(error) !== "INVALID_TOKEN") throw error;
    return call({ origin, now: (await client.call("health", {}, { anonymous: true })).occurred_at });
  }
}
