import { success } from "../../domain/envelope.ts";
import { parseJson } from "../../domain/json.ts";
import { command, text } from "../command.ts";
import { withCurrentAccount } from "../config/config.ts";
import { accountIn } from "../config/contacts.ts";
import { editLocalState } from "../config/edit.ts";
import {
  defaultIdentity,
  homeOf,
  identityNamed,
  keyAt,
  listIdentities,
  withKey,
} from "../config/identities.ts";
import { readText } from "../files.ts";
import { required } from "../parse.ts";
import { lines } from "../render.ts";
import { requireSigner, withKeypair } from "./signer.ts";

export const exportAccount = command({
  summary: "Encrypt an account's keypair and API key so that only one other account can import them.",
  example: "rip account export scout --to <account id> > scout.export",
  args: ["name"],
  flags: { to: text("account", "Who will import it: an account's id, or a contact's name.") },
  async run({ args, flags, client: { url } }) {
    const toAgentId = accountIn(required(flags.to, "to"));
    const { keys, ...identity } = withKeypair(identityNamed(args.name, url.origin));
    // The Tokenrip CLI knows of one key only, so it is given the one for this server.
    const apiKey = keys?.[url.origin];
    const { sealIdentity } = await import("./export-blob.ts");
    const blob = sealIdentity(apiKey ? { ...identity, apiKey, origin: url.origin } : identity, toAgentId);
    const message = "The recipient reads the blob with `rip account import`.";
    return success("account.export", { blob, fromAgentId: identity.accountId, toAgentId, message });
  },
  text: ({ blob }) => blob,
});

/** A redirected `export` writes its whole envelope, and the Tokenrip CLI always does. */
function blobIn(content: string): string {
  const given = content.trim();
  return given.startsWith("{") ? `${Object(parseJson(given, "The export")).data?.blob}` : given;
}

export const importAccount = command({
  summary: "Add an account that was exported to you. A file of - is standard input.",
  example: "rip account import scout.export",
  args: ["file"],
  async run({ args, client }) {
    const { origin } = client.url;
    const { openIdentity } = await import("./export-blob.ts");
    const opened = openIdentity(blobIn(await readText(args.file)), requireSigner(client));
    const { accountId, publicKey, secretKey, apiKey } = opened;
    return editLocalState((state) => {
      const all = listIdentities();
      const current = defaultIdentity(all, state.config, origin);
      if (current) state.config = withCurrentAccount(state.config, origin, current.accountId);
      // An alias that is in use here would turn `--agent` to the newcomer.
      const clash = all.some((other) => other.accountId !== accountId && other.alias === opened.alias);
      const known = state.identities[accountId] ?? { ...opened, alias: clash ? undefined : opened.alias };
      const identity = { ...(apiKey ? withKey(known, homeOf(opened), apiKey) : known), publicKey, secretKey };
      state.identities[accountId] = identity;
      const name = identity.alias ?? accountId;
      const message = lines(
        `Imported ${name}.`,
        !keyAt(identity, origin) &&
          `It has no key for ${origin}; \`rip --agent ${name} auth register\` gets one.`,
      );
      return success("account.import", { accountId, alias: identity.alias ?? null, message });
    });
  },
  text: ({ message }) => message,
});
