import { AccountUnbound } from "../operator/events.ts";
import { MINUTE_MS } from "../time.ts";
import { AccountProven } from "./events.ts";
import { revokeKey } from "./key.ts";
import type { Account, Key } from "./state.ts";

/** The Tokenrip CLI signs for five minutes. The rest allows for a clock that is ahead. */
export const KEY_RECOVERY = { sub: "key-recovery", longestMs: 15 * MINUTE_MS };

/**
 * Anyone can register a public key, so all that was granted before its private key first signed may be a
 * squatter's. A binding that the private key vouched for is not.
 */
export function evictSquatters({ id: accountId, operatorId, bindingSigned }: Account, keys: Key[]) {
  const unbound = operatorId && !bindingSigned ? [AccountUnbound.of({ accountId, operatorId })] : [];
  return [AccountProven.of({ accountId }), ...keys.map(revokeKey), ...unbound];
}

/** A later recovery replaces the default key, which is the one that was lost. Named keys stay. */
export const revokeDefaultKey = (keys: Key[]) => keys.filter(({ name }) => name === null).map(revokeKey);
