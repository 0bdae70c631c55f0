import Type from "typebox";
import { accountIdOf } from "../../domain/account/id.ts";
import { issueKey } from "../../domain/account/key.ts";
import { AccountAlias, assertPublicKey, newAccount } from "../../domain/account/register.ts";
import { Account } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { Fields, Matching, Nullable } from "../../domain/schema.ts";
import { write } from "../operation.ts";

export const createAccount = write({
  name: "account.create",
  summary: "Register a public key as an account, and answer its first API key.",
  routes: ["POST /v0/accounts"],
  access: "anyone",
  input: Fields({
    public_key: Matching(/^[0-9a-fA-F]{64}$/, "an Ed25519 public key, as 64 hex digits"),
    alias: Type.Optional(AccountAlias),
  }),
  output: Type.Object({ agent_id: Type.String(), alias: Nullable(Type.String()), api_key: Type.String() }),
  secretAnswer: true,
  registers: (input) => accountIdOf(input.public_key),
  prepare(input, { settings }) {
    if (!settings.openRegistration)
      throw refuse("REGISTRATION_CLOSED", "This server is not open for registration.");
    assertPublicKey(input.public_key);
  },
  async decide({ input: { public_key, alias = null } }, { world, mint }) {
    const accountId = accountIdOf(public_key);
    const sameKey = await world.get(Account, accountId);
    const sameAlias = alias ? await world.one(Account, { alias }) : undefined;
    const { apiKey, event } = issueKey({ accountId }, mint);
    const events = [newAccount({ accountId, alias }, { sameKey, sameAlias }), event];
    return { events, answer: () => ({ agent_id: accountId, alias, api_key: apiKey }) };
  },
});
