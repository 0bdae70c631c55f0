import { hash } from "node:crypto";

export const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";

/** PKCE's S256. */
export const challengeOf = (verifier: string) => hash("sha256", verifier, "base64url");
