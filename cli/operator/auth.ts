import { publicKeyIn } from "../../domain/account/id.ts";
import type { Success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { keepAccount } from "../account/create.ts";
import type { Client } from "../client/client.ts";
import { choice, command, text, toggle } from "../command.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { configPath } from "../config/directory.ts";
import { editLocalState } from "../config/edit.ts";
import { IDENTITIES_FILE } from "../config/identities.ts";
import { required } from "../parse.ts";
import { logInByBrowser } from "./browser-flow.ts";
import { logInByDevice } from "./device-flow.ts";
import { logInAsOperator } from "./stay-logged-in.ts";
import { ask, pipedPassword } from "./terminal.ts";

interface Issued {
  agent_id: string;
  alias: string | null;
  api_key: string;
  secret_key?: string;
}

/** Stores a key that the server issued. A private key that is here already stays. */
async function keepIssued({ url: { origin } }: Client, issued: Success<Issued>) {
  const { agent_id: accountId, secret_key } = issued.data;
  await editLocalState(({ identities }) => {
    const publicKey = publicKeyIn(accountId);
    const saved = identities[accountId] ?? { accountId, publicKey, secretKey: "", apiKey: "", origin };
    identities[accountId] = { ...saved, secretKey: saved.secretKey || secret_key || "" };
  });
  const { alias, message } = (await keepAccount(issued, origin)).data;
  return `You have a key to ${alias ? `${alias} (${accountId})` : accountId}. ${message}`;
}

export const login = command({
  summary: "Get a key to one of an operator's accounts, or with --operator, log in as that person.",
  example: "rip auth login --flow device",
  flags: {
    flow: choice(
      ["pkce", "device"],
      "In a browser on this machine (the default), or by a code that is confirmed elsewhere.",
    ),
    operator: toggle("Ask for an operator's password, and keep the login in the OS keyring under --profile."),
    name: text("name", "With --operator: the operator's name, where the profile does not have it."),
  },
  async run({ flags: { flow, operator, name }, client }): Promise<Success<{ message: string }>> {
    if (operator ? flow : name)
      throw refuse("CONFLICTING_OPTIONS", "--name goes with --operator, and --flow without it.");
    if (operator) return logInAsOperator(client, name);
    const granted = await (flow === "device" ? logInByDevice : logInByBrowser)(client);
    const { agent_id, alias, access_token: api_key } = granted.data;
    const message = await keepIssued(client, { ...granted, data: { agent_id, alias, api_key } });
    const data = { agent_id, alias, api_key, message };
    return { ...granted, command: "auth.login", data };
  },
  text: ({ message }) => message,
});

export const claim = command({
  summary: "Spend an operator's connection code on a new account, whose keypair the server holds.",
  example: "rip auth claim ABCD-EFGH --label chat-bot",
  args: ["code"],
  flags: {
    label: text("label", "The name of its key; remote-agent unless given."),
    alias: text("alias", "The name by which others address the account."),
  },
  async run({ args, flags, client }) {
    const claimed = await client.call("auth.claim", { ...args, ...flags }, { anonymous: true });
    return { ...claimed, data: { ...claimed.data, message: await keepIssued(client, claimed) } };
  },
  text: ({ message }) => message,
});

export const link = command({
  summary: "With an operator's password, bring here an account whose keypair the server holds.",
  example: "rip auth link --alias admin/chat-bot",
  flags: {
    alias: text("name", "The operator's name, or name/account where they have several such accounts."),
    password: text(
      "password",
      "Left out, it is asked for, which keeps it from your shell's history. - is standard input.",
    ),
    force: toggle("Accepted for the Tokenrip CLI's scripts. No other account is ever overwritten."),
  },
  async run({ flags, client }) {
    const alias = required(flags.alias, "alias");
    const password =
      flags.password === "-"
        ? await pipedPassword()
        : (flags.password ?? (await ask("Password: ", { hidden: true })));
    const linked = await client.call("auth.link", { alias, password }, { anonymous: true });
    const { agent_id: accountId, api_key: apiKey } = linked.data;
    const message = await keepIssued(client, linked);
    return {
      ...linked,
      data: {
        accountId,
        apiKey,
        message,
        identity_file: configPath(IDENTITIES_FILE),
        config_file: configPath(CONFIG_FILE),
      },
    };
  },
  text: ({ message }) => message,
});
