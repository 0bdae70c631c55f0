import { readSignedToken } from "../account/signed-token.ts";
import { refuse } from "../errors.ts";
import { digest } from "../mint.ts";
import { isUuid } from "../schema.ts";
import type { ShareLink } from "./link.ts";

export interface LinkClaims extends ShareLink {
  kind: "artifact" | "thread";
  subjectId: string;
  /** In Unix seconds. */
  expiry?: number;
  audience?: unknown;
}

export const badLink = (why: string) => refuse("INVALID_SHARE_LINK", `That share link ${why}.`);

/** What a token says, if the account that it names signed it. Whether that account had the right is not known yet. */
export function readLink(token: string): LinkClaims {
  const claims = readSignedToken(token);
  const [, kind, name = ""] = /^(artifact|thread):(.+)$/.exec(claims?.sub ?? "") ?? [];
  if (!claims || (kind !== "artifact" && kind !== "thread") || !Array.isArray(claims.perm))
    throw badLink("is damaged, or is not a share link");
  const subjectId = name.toLowerCase();
  // An alias can be moved to something that the issuer never meant to share.
  if (!isUuid(subjectId)) throw badLink(`names its ${kind} by an alias, and only an id is honoured`);
  return {
    id: digest(token),
    issuerId: claims.iss,
    subject: `${kind}:${subjectId}`,
    permissions: claims.perm,
    kind,
    subjectId,
    expiry: claims.exp,
    audience: claims.aud,
  };
}

/** An audience is an account's id, for an alias could pass to another account. */
export function assertUsableBy(
  { expiry, audience }: LinkClaims,
  accountId: string | null,
  now: string,
): void {
  if (expiry !== undefined && expiry * 1000 <= Date.parse(now)) throw badLink("has expired");
  if (audience !== undefined && (accountId === null || audience !== accountId))
    throw badLink("opens only with the API key of the account whose id it names");
}
