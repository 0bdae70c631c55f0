import { randomUUID } from "node:crypto";
import type { Success } from "../../domain/envelope.ts";
import { MINUTE_MS } from "../../domain/time.ts";
import type { Output } from "../client/operations.ts";
import { command, toggle } from "../command.ts";
import { withCurrentAccount } from "../config/config.ts";
import { editLocalState, savedIdentity } from "../config/edit.ts";
import { defaultIdentity, keyAt, listIdentities, withKey } from "../config/identities.ts";
import { lines } from "../render.ts";
import { orAuthFailed } from "./auth-failed.ts";
import { createAccount, newAccountFlags } from "./create.ts";
import { findSigner } from "./signer.ts";
import { type Audience, signedCall, singleUseToken } from "./tokens.ts";

const TOKEN_MS = 5 * MINUTE_MS;

/** Stores a recovered key. Recovering another account's, with `--agent`, does not switch to it. */
function keepRecovered(recovered: Success<Output<"auth.register">>, origin: string) {
  const { agent_id: accountId, alias, api_key: apiKey, registered, first_proof } = recovered.data;
  return editLocalState((state) => {
    const { identities, config } = state;
    const current = defaultIdentity(listIdentities(), config, origin)?.accountId ?? accountId;
    const saved = savedIdentity(identities, accountId, origin);
    identities[accountId] = withKey({ ...saved, accountId, alias: alias ?? saved.alias }, origin, apiKey);
    state.config = withCurrentAccount(config, origin, current);
    const message = lines(
      registered
        ? `Registered ${alias ?? accountId} at ${origin}.`
        : `${alias ?? accountId} has a new default key.`,
      first_proof &&
        "This was its first signature here, so its earlier keys and webhooks, and any unsigned binding, have ended.",
    );
    return { ...recovered, data: { accountId, alias, apiKey, registered, message } };
  });
}

export const register = command({
  summary: "Get a new API key by signing with the account's private key. With no account, make one.",
  example: "rip auth register",
  flags: {
    ...newAccountFlags,
    force: toggle("Make a new account, and switch to it, although you have one."),
  },
  async run({
    flags: { alias, code, force },
    client,
  }): Promise<Success<{ registered: boolean; message: string }>> {
    const { origin } = client.url;
    const signer = force ? undefined : findSigner(client);
    if (!signer) {
      const { data, ...created } = await orAuthFailed(() =>
        createAccount(client, { alias, code }, { switchTo: true }),
      );
      const message = `Created ${data.alias ?? data.accountId}. ${data.message}`;
      return { ...created, data: { ...data, registered: true, message } };
    }
    const recover = (audience: Audience) => {
      const { token } = singleUseToken(signer, "key-recovery", TOKEN_MS, audience);
      const input = { token, alias: alias ?? (keyAt(signer, origin) ? undefined : signer.alias), code };
      return client.call("auth.register", input, { anonymous: true, key: randomUUID() });
    };
    return keepRecovered(await orAuthFailed(() => signedCall(client, recover)), origin);
  },
  text: ({ message }) => message,
});
