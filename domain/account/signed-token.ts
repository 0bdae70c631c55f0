import { createPublicKey, verify } from "node:crypto";
import { isJsonObject } from "../json.ts";
import { isAccountId, publicKeyIn } from "./id.ts";

/** What an account has signed: `iss` is its id, and `exp` is in Unix seconds. The other claims are unchecked. */
export interface Claims extends Record<string, unknown> {
  iss: string;
  sub: string;
  exp?: number;
}

/**
 * The claims of a token `<payload>.<signature>`, both base64url, if the account that it names signed it.
 * A token has one spelling only, so that revoking or spending it by its digest cannot be sidestepped.
 */
export function readSignedToken(token: string): Claims | undefined {
  const [, payload = "", spelled = ""] = /^([\w-]+)\.([\w-]{86})$/.exec(token) ?? [];
  const signature = Buffer.from(spelled, "base64url");
  try {
    const claims: unknown = JSON.parse(Buffer.from(payload, "base64url").toString());
    if (!isClaims(claims) || signature.toString("base64url") !== spelled) return undefined;
    const x = Buffer.from(publicKeyIn(claims.iss), "hex").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    return verify(null, Buffer.from(payload), key, signature) ? claims : undefined;
  } catch {
    return undefined;
  }
}

const isClaims = (value: unknown): value is Claims =>
  isJsonObject(value) &&
  typeof value.iss === "string" &&
  isAccountId(value.iss) &&
  typeof value.sub === "string" &&
  (value.exp === undefined || typeof value.exp === "number");
