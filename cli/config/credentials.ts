import { refuse } from "../../domain/errors.ts";
import { type Config, configuredKey, currentAccount } from "./config.ts";
import { chooseIdentity, type Identity, keyAt, listIdentities } from "./identities.ts";

export interface Credentials {
  apiKey: string;
  /** Where it came from, in words. */
  source: "TOKENRIP_API_KEY" | "config set-key" | "local account";
  identity?: Identity;
}

export const namedAccount = (flag: string | undefined) => flag || process.env.TOKENRIP_AGENT || undefined;

/** The key that a call to `origin` is made with, if there is one. `agent` is the flag. */
export function findCredentials(
  agent: string | undefined,
  config: Config,
  origin: string,
): Credentials | undefined {
  const fromEnvironment = process.env.TOKENRIP_API_KEY?.trim();
  if (fromEnvironment) return { apiKey: fromEnvironment, source: "TOKENRIP_API_KEY" };
  const name = namedAccount(agent);
  const configured = !name && !currentAccount(config, origin) && configuredKey(config, origin);
  if (configured) return { apiKey: configured, source: "config set-key" };

  const identity = chooseIdentity(name, config, origin);
  const apiKey = identity && keyAt(identity, origin);
  if (apiKey) return { apiKey, source: "local account", identity };
  if (name && identity) throw noKey(identity, origin);
  return undefined;
}

export function requireCredentials(agent: string | undefined, config: Config, origin: string): Credentials {
  const found = findCredentials(agent, config, origin);
  if (found) return found;
  const loggedOut = chooseIdentity(undefined, config, origin);
  if (loggedOut) throw noKey(loggedOut, origin);
  const elsewhere = listIdentities().some(({ secretKey }) => secretKey);
  const fix =
    "Bring yours over from another server with `rip auth register`, or make one with `rip account create`.";
  throw refuse("NO_IDENTITY", `You have no account at ${origin}.`, elsewhere ? { fix } : {});
}

const noKey = ({ alias, accountId }: Identity, origin: string) =>
  refuse("NO_API_KEY", `The account ${alias ?? accountId} has no key for ${origin}.`);
