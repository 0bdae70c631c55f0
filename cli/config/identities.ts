import { refuse } from "../../domain/errors.ts";
import { type Config, configuredKey, currentAccount, HOSTED_ORIGIN } from "./config.ts";
import { configPath, readConfigFile } from "./directory.ts";

export interface Identity {
  accountId: string;
  publicKey: string;
  /** The Ed25519 seed, in hex. */
  secretKey: string;
  alias?: string;
  /** The key at `origin`, or at the hosted service when there is no `origin`. */
  apiKey: string;
  origin?: string;
  /** Its keys at any further origins. */
  keys?: Record<string, string>;
}

export type Identities = Record<string, Identity>;

export const IDENTITIES_FILE = "identities.json";

/** Where early Tokenrip CLIs kept their one identity. */
export const LEGACY_FILE = "identity.json";

export const readIdentities = () => readConfigFile<Identities>(configPath(IDENTITIES_FILE)) ?? {};

export const homeOf = (identity: Identity) => identity.origin ?? HOSTED_ORIGIN;

/** A stored key is sent to its own origin and to no other. */
export const keyAt = (identity: Identity, origin: string) =>
  (homeOf(identity) === origin ? identity.apiKey : identity.keys?.[origin]) || undefined;

export const withKey = (identity: Identity, origin: string, apiKey: string): Identity =>
  homeOf(identity) === origin
    ? { ...identity, apiKey }
    : { ...identity, keys: { ...identity.keys, [origin]: apiKey } };

export const originsOf = (identity: Identity) =>
  [homeOf(identity), ...Object.keys(identity.keys ?? {})].filter((origin) => keyAt(identity, origin));

/** Old entries call their id `agentId`, so it is taken from the name that each is filed under. */
export const listIdentities = (): Identity[] =>
  Object.entries(readIdentities()).map(([accountId, identity]) => ({ ...identity, accountId }));

/** Two servers may have given out the same alias. The account that has a key at `origin` is then meant. */
export function identityNamed(name: string, origin: string): Identity {
  const named = listIdentities().filter(({ accountId, alias }) => accountId === name || alias === name);
  const found = named.findLast((identity) => keyAt(identity, origin)) ?? named.at(-1);
  if (found) return found;
  throw refuse("IDENTITY_NOT_FOUND", `There is no local account ${name}.`);
}

const withKeyAt = (all: Identity[], origin: string) => all.filter((identity) => keyAt(identity, origin));

/** The current account at `origin`, or else the only one. One that logs out stays, lest another take its place. */
export function defaultIdentity(all: Identity[], config: Config, origin: string): Identity | undefined {
  const here = withKeyAt(all, origin);
  const current = all.find(({ accountId }) => accountId === currentAccount(config, origin));
  return current ?? (here.length === 1 && !configuredKey(config, origin) ? here[0] : undefined);
}

/** The account that was named, or else the default one at `origin`. */
export function chooseIdentity(
  name: string | undefined,
  config: Config,
  origin: string,
): Identity | undefined {
  if (name) return identityNamed(name, origin);
  const all = listIdentities();
  const chosen = defaultIdentity(all, config, origin);
  const { length } = withKeyAt(all, origin);
  if (!chosen && length > 1) throw refuse("AMBIGUOUS_IDENTITY", `You have ${length} accounts at ${origin}.`);
  return chosen;
}
