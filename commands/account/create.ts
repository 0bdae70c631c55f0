import Type from "typebox";
import { AccountProven } from "../../domain/account/events.ts";
import { accountIdOf } from "../../domain/account/id.ts";
import { issueKey } from "../../domain/account/key.ts";
import { assertPublicKey } from "../../domain/account/public-key.ts";
import { AccountAlias, newAccount } from "../../domain/account/register.ts";
import { Account } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { Fields, Matching, Nullable } from "../../domain/schema.ts";
import { write } from "../operation.ts";
import { guessCode } from "../operator/codes.ts";
import { bindByCode, ConnectionCode } from "../operator/connect.ts";
import { spendProof } from "../operator/proof.ts";

export const createAccount = write({
  name: "account.create",
  summary:
    "Register a public key as an account, and answer its first API key. A connection code also binds it.",
  routes: ["POST /v0/accounts"],
  access: "anyone",
  input: Fields({
    public_key: Matching(/^[0-9a-fA-F]{64}$/, "an Ed25519 public key, as 64 hex digits"),
    alias: Type.Optional(AccountAlias),
    code: Type.Optional(ConnectionCode),
    // It is not marked as a secret, so that the CLI may save the request and resume it.
    proof: Type.Optional(
      Type.String({
        maxLength: 1000,
        description: "A token that the account signed for `operator-binding`.",
      }),
    ),
  }),
  output: Type.Object({ agent_id: Type.String(), alias: Nullable(Type.String()), api_key: Type.String() }),
  secretAnswer: true,
  registers: (input) => accountIdOf(input.public_key),
  prepare({ public_key, code }, scope) {
    if (!scope.settings.openRegistration && code === undefined)
      throw refuse("REGISTRATION_CLOSED", "This server is not open for registration.");
    assertPublicKey(public_key);
    return code === undefined ? undefined : guessCode("connection", code, scope);
  },
  async decide({ input: { public_key, alias = null, proof }, prepared: code }, scope) {
    const { world, mint } = scope;
    const accountId = accountIdOf(public_key);
    const vouched = await (code
      ? bindByCode(code, { accountId, proof }, scope)
      : spendProof(proof, accountId, scope));
    const proven = proof === undefined ? [] : [AccountProven.of({ accountId })];
    const sameKey = await world.get(Account, accountId);
    const sameAlias = alias ? await world.one(Account, { alias }) : undefined;
    const { apiKey, event } = issueKey({ accountId }, mint);
    const events = [newAccount({ accountId, alias }, { sameKey, sameAlias }), event, ...vouched, ...proven];
    return { events, answer: () => ({ agent_id: accountId, alias, api_key: apiKey }) };
  },
});
