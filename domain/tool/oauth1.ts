import { createHmac } from "node:crypto";
import type { CredentialOf } from "./credentials.ts";

const encode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

/** The `Authorization` header of RFC 5849. The query is signed, and a JSON body is not. */
export function oauth1(
  request: { method: string; url: URL; nonce: string; seconds: number },
  keys: CredentialOf<"twitter">,
): string {
  const { method, url, nonce, seconds } = request;
  const own = {
    oauth_consumer_key: keys.consumer_key,
    oauth_nonce: nonce,
    oauth_signature_method: "HMAC-SHA1",
    oauth_timestamp: `${seconds}`,
    oauth_token: keys.access_token,
    oauth_version: "1.0",
  };
  // A space sorts before all that is encoded, so the order is by name and then by value.
  const parameters = [...Object.entries(own), ...url.searchParams]
    .map((pair) => pair.map(encode).join(" "))
    .sort()
    .join("&")
    .replaceAll(" ", "=");
  const signature = createHmac("sha1", [keys.consumer_secret, keys.access_secret].map(encode).join("&"))
    .update([method, url.origin + url.pathname, parameters].map(encode).join("&"))
    .digest("base64");
  const fields = Object.entries({ ...own, oauth_signature: signature });
  return `OAuth ${fields.map(([name, value]) => `${name}="${encode(value)}"`).join(", ")}`;
}
