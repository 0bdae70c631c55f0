import Type from "typebox";
import { issueKey } from "../../domain/account/key.ts";
import { AccountAlias } from "../../domain/account/register.ts";
import { AccountBound } from "../../domain/operator/events.ts";
import { Fields, Line, Nullable, Secret, Time } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { type Deciding, write } from "../operation.ts";
import { type Guessed, guessCode, issueCode, redeemCode } from "./codes.ts";
import { heldAccount } from "./held-account.ts";
import { spendProof } from "./proof.ts";

export const ConnectionCode = Secret("An operator's connection code, such as ABCD-EFGH.");

export const connectionCode = write({
  name: "operator.code",
  summary: "Make a connection code, which lets one new account in within 10 minutes, bound to you.",
  routes: ["POST /v0/auth/connection-code"],
  access: "operator",
  input: Fields({}),
  output: Type.Object({ code: Type.String(), expires_at: Time }),
  secretAnswer: true,
  async decide(_command, scope) {
    const { code, expiresAt, event } = await issueCode(
      { kind: "connection", issuer: scope.caller.operatorId },
      scope,
    );
    return { events: [event], answer: () => ({ code, expires_at: expiresAt }) };
  },
});

/** Binds an account that is registering its own public key to the operator whose code it came with. */
export async function bindByCode(
  code: Guessed,
  { accountId, proof }: { accountId: string; proof?: string },
  scope: Deciding,
) {
  const { issuer: operatorId, ended } = await redeemCode(code, scope);
  const spent = await spendProof(proof, accountId, scope);
  return [ended, ...spent, AccountBound.of({ accountId, operatorId, signed: spent.length > 0 })];
}

export const claim = write({
  name: "auth.claim",
  summary: "Spend a connection code on a new account whose keypair the server holds, and answer its API key.",
  routes: ["POST /v0/auth/connection-code/claim"],
  access: "anyone",
  input: Fields({ code: ConnectionCode, label: Type.Optional(Line(80)), alias: Type.Optional(AccountAlias) }),
  output: Type.Object({
    agent_id: Type.String(),
    alias: Nullable(Type.String()),
    api_key: Type.String(),
    api_url: Type.String(),
  }),
  secretAnswer: true,
  prepare: ({ code }, scope) => guessCode("connection", code, scope),
  async decide({ input: { label = "remote-agent", alias = null }, prepared }, scope) {
    const { issuer: operatorId, ended } = await redeemCode(prepared, scope);
    const { accountId, events } = await heldAccount(operatorId, alias, scope);
    const { apiKey, event } = issueKey({ accountId, name: oneLine("label", label) }, scope.mint);
    return {
      by: { actor: scope.caller.actor, accountId },
      events: [ended, ...events, event],
      answer: () => ({ agent_id: accountId, alias, api_key: apiKey, api_url: scope.settings.publicUrl }),
    };
  },
});
