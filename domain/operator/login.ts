import { digest, type Mint } from "../mint.ts";
import { DAY_MS, later, MINUTE_MS } from "../time.ts";
import { LoginStarted } from "./events.ts";

const PREFIX = "ripop_";

const LIFETIME_MS = { brief: 15 * MINUTE_MS, lasting: 30 * DAY_MS };

/** Tells a login's token from an API key, which is sent in the same header. */
export const isLoginToken = (bearer: string | undefined): bearer is `${typeof PREFIX}${string}` =>
  bearer?.startsWith(PREFIX) ?? false;

export function startLogin(
  operatorId: string,
  lifetime: keyof typeof LIFETIME_MS,
  { mint, now }: { mint: Mint; now: string },
) {
  const token = mint.token(PREFIX);
  const expiresAt = later(now, LIFETIME_MS[lifetime]);
  return { token, expiresAt, event: LoginStarted.of({ loginDigest: digest(token), operatorId, expiresAt }) };
}
