import { command, type Group, text } from "../command.ts";
import { createAccount } from "./create.ts";

export const account: Group = {
  create: command({
    summary: "Make a keypair, register it as an account, and keep its API key.",
    example: "rip account create --alias scout",
    flags: {
      alias: text("alias", "The name by which others address the account."),
      code: text("code", "An operator's connection code, which also binds the account to them."),
    },
    run: ({ flags, client }) => createAccount(client, flags.alias, flags.code),
    text: ({ accountId, alias, message }) =>
      `Created ${alias ? `${alias} (${accountId})` : accountId}. ${message}`,
  }),
};
