import { invalid, refuse } from "../errors.ts";
import { digest, type Mint } from "../mint.ts";
import { DAY_MS, durationMs, later } from "../time.ts";
import { KeyIssued, KeyRevoked } from "./events.ts";
import type { Key } from "./state.ts";

const MAX_KEYS = 100;

const LONGEST_LIFE_DAYS = 3650;

type Terms = Pick<Key, "accountId"> & Partial<Pick<Key, "name" | "expiresAt" | "readOnly" | "mcpOnly">>;

/** Makes an API key. The event holds only its digest. */
export function issueKey(terms: Terms, mint: Mint) {
  const { accountId, name = null, expiresAt = null, readOnly = false, mcpOnly = false } = terms;
  const apiKey = mint.token("tr_");
  return {
    apiKey,
    event: KeyIssued.of({ keyDigest: digest(apiKey), accountId, expiresAt, readOnly, mcpOnly, name }),
  };
}

export const revokeKey = ({ id, accountId }: Key) => KeyRevoked.of({ keyDigest: id, accountId });

export const hasExpired = ({ expiresAt }: Key, now: string) => expiresAt !== null && expiresAt <= now;

/** Why a key may not write, if it may not. */
export const keyBarrier = (key: Key | undefined) =>
  key?.readOnly ? refuse("READ_ONLY_KEY", "That API key can only read.") : undefined;

/** What people call a key by. It is the start of the digest, and so tells nothing of the key itself. */
export const shortId = (key: Key) => key.id.slice(0, 12);

/** `time`, or the end of the key that grants something until then, if that comes sooner. */
export const within = (keyExpiresAt: string | null, time: string) =>
  keyExpiresAt !== null && keyExpiresAt < time ? keyExpiresAt : time;

/** When a key that is asked to last `lifetime` ends. It never outlives the key that makes it. */
export function expiryOf(lifetime: string | undefined, maker: Key | undefined, now: string): string | null {
  const latest = maker?.expiresAt ?? null;
  if (lifetime === undefined) return latest;
  const ms = durationMs(lifetime);
  if (!ms || ms > LONGEST_LIFE_DAYS * DAY_MS) {
    const problem = `must be a duration such as 90m, 12h or 30d, of at most ${LONGEST_LIFE_DAYS}d`;
    throw invalid("expires", problem);
  }
  const expiresAt = later(now, ms);
  if (latest !== null && expiresAt > latest)
    throw refuse("KEY_OUTLIVES_MAKER", `The key that you are using expires sooner, at ${latest}.`);
  return expiresAt;
}

export function assertRoomFor(name: string, live: Key[]): void {
  if (live.some((key) => key.name === name))
    throw refuse("KEY_NAME_TAKEN", `This account has a key named ${name}.`);
  if (live.length >= MAX_KEYS) throw refuse("TOO_MANY_KEYS", `An account can have ${MAX_KEYS} keys.`);
}

/** The key that has this id, or else the only one that has this name. */
export function keyCalled(reference: string, keys: Key[]): Key {
  const byId = keys.find((key) => shortId(key) === reference);
  const [key, another] = byId ? [byId] : keys.filter(({ name }) => name === reference);
  // The reference is not repeated, since it may be a whole API key that was pasted by mistake.
  if (!key) throw refuse("KEY_NOT_FOUND", "This account has no key of that id or name.");
  if (another) throw invalid("key", "is the name of several keys, so give the id of one");
  return key;
}
