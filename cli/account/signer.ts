import { refuse } from "../../domain/errors.ts";
import type { Client } from "../client/client.ts";
import { currentAccount, HOSTED_ORIGIN } from "../config/config.ts";
import { namedAccount } from "../config/credentials.ts";
import { chooseIdentity, type Identity, listIdentities } from "../config/identities.ts";

export function withKeypair(identity: Identity): Identity {
  if (identity.secretKey) return identity;
  throw refuse("CANNOT_SIGN", `This machine has no private key for ${identity.alias ?? identity.accountId}.`);
}

/** The account at this server, or where there is none yet, the one that was in use at another. */
export function findSigner({ globals, config, url }: Client): Identity | undefined {
  const here = chooseIdentity(namedAccount(globals.agent), config, url.origin);
  if (here) return withKeypair(here);
  const all = listIdentities().filter(({ secretKey }) => secretKey);
  const hosted = all.find(({ accountId }) => accountId === currentAccount(config, HOSTED_ORIGIN));
  if (!hosted && all.length > 1)
    throw refuse("AMBIGUOUS_IDENTITY", `You have ${all.length} accounts, and none at ${url.origin}.`);
  return hosted ?? all[0];
}

export function requireSigner(client: Client): Identity {
  const signer = findSigner(client);
  if (signer) return signer;
  throw refuse("NO_IDENTITY", "There is no account with a private key on this machine.");
}
