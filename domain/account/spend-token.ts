import { answersTo } from "../address.ts";
import { entity } from "../entity.ts";
import { refuse } from "../errors.ts";
import { digest } from "../mint.ts";
import type { Settings } from "../settings.ts";
import { MINUTE_MS } from "../time.ts";
import { TokenSpent } from "./events.ts";
import { readSignedToken } from "./signed-token.ts";

/** A signed token that has been used. Its id is a digest of its issuer and its `jti`. */
export interface SpentToken {
  id: string;
}

export const SpentToken = entity<SpentToken>("spent_token", {
  evolve: (on) => [on.create(TokenSpent, "tokenId", () => ({}))],
});

/** A token that works once. It need name no server, so its purpose must be exact and its life short. */
export function readSingleUseToken(
  token: string,
  { sub, longestMs }: { sub: string; longestMs: number },
  { now, settings }: { now: string; settings: Settings },
) {
  const claims = readSignedToken(token);
  if (claims?.sub !== sub || claims.exp === undefined || typeof claims.jti !== "string") {
    throw refuse("INVALID_TOKEN", `That is not a token that an account has signed for ${sub}.`);
  }
  const leftMs = claims.exp * 1000 - Date.parse(now);
  if (leftMs <= 0) throw refuse("INVALID_TOKEN", "That token has expired.");
  if (leftMs > longestMs)
    throw refuse(
      "INVALID_TOKEN",
      `That token lasts longer than the ${longestMs / MINUTE_MS} minutes allowed.`,
    );
  assertMeantFor(settings, claims.aud);
  return { accountId: claims.iss, tokenId: digest(`${claims.iss}\n${claims.jti}`) };
}

/** Riplog's CLI names the server that it signs for, so that the server cannot spend the token at another. */
function assertMeantFor({ publicUrl }: Settings, audience: unknown): void {
  if (audience === undefined) return;
  if (
    typeof audience === "string" &&
    URL.canParse(audience) &&
    answersTo(new URL(audience).hostname, publicUrl)
  )
    return;
  throw refuse("INVALID_TOKEN", `That token was signed for another server than ${publicUrl}.`);
}

export function spend(tokenId: string, spent: SpentToken | undefined) {
  if (spent) throw refuse("INVALID_TOKEN", "That token has been used already.");
  return TokenSpent.of({ tokenId });
}
