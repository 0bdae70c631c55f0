import Type from "typebox";
import { Account } from "../../domain/account/state.ts";
import { Fields, Nullable, Time } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { referred } from "../scope.ts";

const whoami = read({
  name: "auth.whoami",
  summary: "Show the account that the key belongs to.",
  routes: ["GET /v0/accounts/me"],
  access: "account",
  input: Fields({}),
  output: Type.Object({ agent_id: Type.String(), alias: Nullable(Type.String()), registered_at: Time }),
  async handle(_input, { world, caller }) {
    const account = await referred(world, Account, caller.accountId);
    return { agent_id: account.id, alias: account.alias, registered_at: account.registeredAt };
  },
});

export const accountReads = [whoami];
