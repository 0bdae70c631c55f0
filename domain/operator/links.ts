import { HOUR_MS, MINUTE_MS } from "../time.ts";

/** What an account signs to open its page, and the furthest off that the token's expiry may be. */
export const OPERATOR_LINK = { sub: "operator-auth", longestMs: 24 * HOUR_MS };

/** What an account signs to vouch for a binding. */
export const BINDING_PROOF = { sub: "operator-binding", longestMs: 15 * MINUTE_MS };

export const linkTo = (origin: string, page: "setup" | "invitation" | "operator/auth", token: string) =>
  `${origin}/${page}?token=${encodeURIComponent(token)}`;

/** People paste either the link or the token in it. */
export const tokenIn = (link: string) =>
  (URL.canParse(link) && new URL(link).searchParams.get("token")) || link;
