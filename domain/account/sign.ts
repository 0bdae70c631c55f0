import { createPrivateKey, sign } from "node:crypto";
import type { Claims } from "./signed-token.ts";

/** What precedes an Ed25519 seed in PKCS #8. */
const PKCS8_PREFIX = "302e020100300506032b657004220420";

/** Makes the token that `readSignedToken` reads. `secretKey` is the account's seed, in hex. */
export function signToken(claims: Claims, secretKey: string): string {
  const key = createPrivateKey({
    key: Buffer.from(PKCS8_PREFIX + secretKey, "hex"),
    format: "der",
    type: "pkcs8",
  });
  const payload = Buffer.from(JSON.stringify(claims)).toString("base64url");
  return `${payload}.${sign(null, Buffer.from(payload), key).toString("base64url")}`;
}
