import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { command } from "../command.ts";
import { withCurrentAccount, withoutCurrentAccount } from "../config/config.ts";
import { editLocalState } from "../config/edit.ts";
import { defaultIdentity, identityNamed, keyAt, listIdentities, originsOf } from "../config/identities.ts";
import { lines, listing } from "../render.ts";

export const list = command({
  summary: "List the accounts on this machine. A star marks the current one at this server.",
  example: "rip account list",
  async run({ client: { config, url } }) {
    const all = listIdentities();
    const current = defaultIdentity(all, config, url.origin);
    const accounts = all.map((identity) => ({
      accountId: identity.accountId,
      alias: identity.alias,
      current: identity === current,
      origins: originsOf(identity),
      canSign: Boolean(identity.secretKey),
    }));
    return success("account.list", { accounts });
  },
  text: ({ accounts }) =>
    listing(
      ["", "ALIAS", "ID", "HAS A KEY FOR"],
      accounts.map(({ current, alias, accountId, origins }) => [
        current ? "*" : "",
        alias,
        accountId,
        origins.join(", "),
      ]),
      "No accounts. `rip account create` makes one.",
    ),
});

export const use = command({
  summary: "Make a local account the current one at this server.",
  example: "rip account use scout",
  args: ["name"],
  run: ({ args, client: { url } }) =>
    editLocalState((state) => {
      const identity = identityNamed(args.name, url.origin);
      const { accountId, alias = null } = identity;
      state.config = withCurrentAccount(state.config, url.origin, accountId);
      const message = lines(
        `You are now ${alias ?? accountId}.`,
        !keyAt(identity, url.origin) && `It has no key for ${url.origin}; \`rip auth register\` gets one.`,
      );
      return success("account.use", { accountId, alias, message });
    }),
  text: ({ message }) => message,
});

export const remove = command({
  summary: "Delete an account's private key and API keys from this machine. It stays on the server.",
  example: "rip account remove scout",
  args: ["name"],
  run: ({ args, client: { url } }) =>
    editLocalState((state) => {
      const { accountId, alias } = identityNamed(args.name, url.origin);
      if (Object.keys(state.identities).length === 1)
        throw refuse("LAST_IDENTITY", `${alias ?? accountId} is your only account.`);
      delete state.identities[accountId];
      state.config = withoutCurrentAccount(state.config, accountId);
      const message = `Removed ${alias ?? accountId} from this machine. Until the next change, identities.json.bak still holds it.`;
      return success("account.remove", { agentId: accountId, message });
    }),
  text: ({ message }) => message,
});
