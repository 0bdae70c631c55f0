import { generateKeyPairSync, randomUUID } from "node:crypto";
import { accountIdOf } from "../../domain/account/id.ts";
import type { Success } from "../../domain/envelope.ts";
import type { Client } from "../client/client.ts";
import { Failed } from "../client/failed.ts";
import type { Output } from "../client/operations.ts";
import { currentAccount, withCurrentAccount } from "../config/config.ts";
import { editLocalState } from "../config/edit.ts";
import { keyAt, withKey } from "../config/identities.ts";
import { bindingProof } from "../operator/vouch.ts";

export async function createAccount(client: Client, alias: string | undefined, code?: string) {
  const { origin } = client.url;
  const { x = "", d = "" } = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
  const [publicKey = "", secretKey = ""] = [x, d].map((part) =>
    Buffer.from(part, "base64url").toString("hex"),
  );
  const accountId = accountIdOf(publicKey);

  // The keypair is saved first, so that a registration whose answer is lost can still be resumed.
  await editLocalState(({ identities }) => {
    identities[accountId] = { accountId, publicKey, secretKey, apiKey: "", origin };
  });
  const options = { anonymous: true, key: randomUUID() };
  const registered = await client
    .call(
      "account.create",
      { public_key: publicKey, alias, code, proof: code && bindingProof({ accountId, secretKey }) },
      options,
    )
    .catch(async (error) => {
      const unknown = error instanceof Failed && error.envelope.error === "OUTCOME_UNKNOWN";
      if (!unknown) await editLocalState(({ identities }) => delete identities[accountId]);
      throw error;
    });
  return keepAccount(registered, origin);
}

/** Stores a new account's key. It becomes the current account if there is none. */
export function keepAccount(registered: Success<Output<"account.create">>, origin: string) {
  const { agent_id: accountId, alias, api_key: apiKey } = registered.data;
  return editLocalState((state) => {
    const { identities, config } = state;
    const saved = identities[accountId] ?? { accountId, publicKey: "", secretKey: "", apiKey: "", origin };
    const current = identities[currentAccount(config, origin) ?? ""];
    // The server gave out the current account's alias again, so that account is from a store that is gone.
    const active =
      !current || !keyAt(current, origin) || current.accountId === accountId || current.alias === alias;
    identities[accountId] = withKey({ ...saved, alias: alias ?? undefined }, origin, apiKey);
    if (active) state.config = withCurrentAccount(config, origin, accountId);
    const message = active
      ? "It is now your current account."
      : `Act as it with \`rip --agent ${alias ?? accountId}\`.`;
    return { ...registered, data: { accountId, alias, apiKey, active, message } };
  });
}
