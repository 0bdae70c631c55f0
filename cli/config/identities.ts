import { refuse } from "../../domain/errors.ts";
import { type Config, currentAccount, HOSTED_ORIGIN } from "./config.ts";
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

export const readIdentities = () => readConfigFile<Identities>(configPath(IDENTITIES_FILE)) ?? {};

const homeOf = (identity: Identity) => identity.origin ?? HOSTED_ORIGIN;

/** A stored key is sent to its own origin and to no other. */
export const keyAt = (identity: Identity, origin: string) =>
  (homeOf(identity) === origin ? identity.apiKey : identity.keys?.[origin]) || undefined;

export const withKey = (identity: Identity, origin: string, apiKey: string): Identity =>
  homeOf(identity) === origin
    ? { ...identity, apiKey }
    : { ...identity, keys: { ...identity.keys, [origin]: apiKey } };

/** The account that was named, or else the current one at `origin`, or else the only one there. */
export function chooseIdentity(
  name: string | undefined,
  config: Config,
  origin: string,
): Identity | undefined {
  const all = Object.entries(readIdentities()).map(([accountId, identity]) => ({ ...identity, accountId }));
  const here = all.filter((identity) => keyAt(identity, origin));
  if (name) {
    const named = ({ accountId, alias }: Identity) => accountId === name || alias === name;
    const found = here.findLast(named) ?? all.findLast(named);
    if (!found) throw refuse("IDENTITY_NOT_FOUND", `There is no local account ${name}.`);
    return found;
  }
  const current = here.find(({ accountId }) => accountId === currentAccount(config, origin));
  if (!current && here.length > 1)
    throw refuse("AMBIGUOUS_IDENTITY", `You have ${here.length} accounts at ${origin}.`);
  return current ?? here[0];
}
