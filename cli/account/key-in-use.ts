import { type Success, success } from "../../domain/envelope.ts";
import { attempt } from "../client/attempt.ts";
import { command, toggle } from "../command.ts";
import { configuredKey, withConfiguredKey } from "../config/config.ts";
import { type Credentials, requireCredentials } from "../config/credentials.ts";
import { editLocalState } from "../config/edit.ts";
import { keyAt, withKey } from "../config/identities.ts";
import { lines } from "../render.ts";
import { orAuthFailed } from "./auth-failed.ts";

/** Replaces a key wherever it is stored for `origin`, or forgets it. Answers whether it was stored. */
function replaceStored({ apiKey: old }: Credentials, origin: string, apiKey: string | undefined) {
  return editLocalState((state) => {
    const holders = Object.entries(state.identities).filter(
      ([, identity]) => keyAt(identity, origin) === old,
    );
    for (const [accountId, identity] of holders)
      state.identities[accountId] = withKey(identity, origin, apiKey ?? "");
    const configured = configuredKey(state.config, origin) === old;
    if (configured) state.config = withConfiguredKey(state.config, origin, apiKey);
    return configured || holders.length > 0;
  });
}

export const rotate = command({
  summary: "Replace the key in use with a new one. The old one stops working, and other keys stay.",
  example: "rip auth create-key",
  async run({ client }) {
    const { origin } = client.url;
    const old = requireCredentials(client.globals.agent, client.config, origin);
    const rotated = await orAuthFailed(() => client.call("auth.create-key", {}));
    const apiKey = rotated.data.api_key;
    await replaceStored(old, origin, apiKey);
    const note =
      old.source === "TOKENRIP_API_KEY" ? `Set TOKENRIP_API_KEY to ${apiKey}` : "The new key is saved.";
    return { ...rotated, data: { apiKey, message: "The old key no longer works.", note } };
  },
  text: ({ message, note }) => `${message} ${note}`,
});

export const logout = command({
  summary: "Revoke the key in use, and forget it. It says whether the server revoked it.",
  example: "rip auth logout",
  flags: { operator: toggle("End the operator's login of --profile instead.") },
  async run({ flags, client }): Promise<Success<{ message: string }>> {
    if (flags.operator || client.globals.profile)
      return (await import("../operator/stay-logged-in.ts")).logOutOperator(client);
    const { origin } = client.url;
    const held = requireCredentials(client.globals.agent, client.config, origin);
    const answer = await attempt(() => client.call("auth.logout", {}));
    const forgotten = await replaceStored(held, origin, undefined);
    const fate = answer.ok
      ? "The server revoked the key."
      : answer.error === "UNAUTHORIZED"
        ? "The key had already stopped working."
        : `The server did not confirm that it revoked the key: ${answer.message} Use \`rip auth keys revoke\` with another key.`;
    const message = lines(
      fate,
      forgotten && "It is no longer in use on this machine.",
      held.identity?.secretKey && "`rip auth register` gets a new one.",
    );
    return success("auth.logout", { revoked: answer.ok, forgotten, message }, answer);
  },
  text: ({ message }) => message,
});
