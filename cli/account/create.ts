import { generateKeyPairSync, randomUUID } from "node:crypto";
import { accountIdOf } from "../../domain/account/id.ts";
import type { Success } from "../../domain/envelope.ts";
import { attempt } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import { Failed } from "../client/failed.ts";
import type { Output } from "../client/operations.ts";
import { command, text } from "../command.ts";
import { withCurrentAccount } from "../config/config.ts";
import { editLocalState, savedIdentity } from "../config/edit.ts";
import { defaultIdentity, keyAt, listIdentities, withKey } from "../config/identities.ts";
import { bindingProof, signedCall } from "./tokens.ts";

export const newAccountFlags = {
  alias: text("alias", "The name by which others address the account."),
  code: text("code", "An operator's connection code, which binds the account to them."),
};

export async function createAccount(
  client: Client,
  given: { alias?: string; code?: string },
  { switchTo = false } = {},
) {
  const { origin } = client.url;
  const { x = "", d = "" } = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
  const [publicKey = "", secretKey = ""] = [x, d].map((part) =>
    Buffer.from(part, "base64url").toString("hex"),
  );
  const accountId = accountIdOf(publicKey);

  // The keypair is saved first, so that an account whose registration is not answered can still be recovered.
  await editLocalState(({ identities }) => {
    identities[accountId] = { accountId, publicKey, secretKey, apiKey: "", origin };
  });
  const answer = await attempt(() =>
    signedCall(client, (audience) => {
      const input = {
        public_key: publicKey,
        ...given,
        proof: bindingProof({ accountId, secretKey }, audience),
      };
      return client.call("account.create", input, { anonymous: true, key: randomUUID() });
    }),
  );
  if (answer.ok) return keepAccount(answer, origin, { switchTo });
  if (answer.error === "OUTCOME_UNKNOWN") {
    // A request that holds a code is not saved, and so cannot be resumed.
    const fix = `Run \`rip --agent ${accountId} auth register\`, with the same flags.`;
    throw new Failed(given.code ? { ...answer, fix } : answer);
  }
  await editLocalState(({ identities }) => delete identities[accountId]);
  throw new Failed({ ...answer, command: "account.create" });
}

/** Stores a new account's key. It becomes the current account if there is none. */
export function keepAccount(
  registered: Success<Output<"account.create">>,
  origin: string,
  { switchTo = false } = {},
) {
  const { agent_id: accountId, alias, api_key: apiKey } = registered.data;
  return editLocalState((state) => {
    const { identities, config } = state;
    const saved = savedIdentity(identities, accountId, origin);
    const current = defaultIdentity(listIdentities(), config, origin);
    // Where the server gave out the current account's alias again, that account is from a store that is gone.
    const active =
      switchTo ||
      !current ||
      !keyAt(current, origin) ||
      current.accountId === accountId ||
      current.alias === alias;
    identities[accountId] = withKey({ ...saved, alias: alias ?? undefined }, origin, apiKey);
    state.config = withCurrentAccount(config, origin, active ? accountId : current.accountId);
    const previousAccountId = current?.accountId === accountId ? undefined : current?.accountId;
    const message = active
      ? "It is now your current account."
      : `Act as it with \`rip --agent ${alias ?? accountId}\`.`;
    return { ...registered, data: { accountId, alias, apiKey, active, previousAccountId, message } };
  });
}

export const create = command({
  summary: "Make a keypair, register it as an account, and keep its API key.",
  example: "rip account create --alias scout",
  flags: newAccountFlags,
  run: ({ flags, client }) => createAccount(client, flags),
  text: ({ accountId, alias, message }) =>
    `Created ${alias ? `${alias} (${accountId})` : accountId}. ${message}`,
});
