import Type from "typebox";
import { AccountProven } from "../../domain/account/events.ts";
import { publicKeyIn } from "../../domain/account/id.ts";
import { issueKey } from "../../domain/account/key.ts";
import { assertPublicKey } from "../../domain/account/public-key.ts";
import { evictSquatters, KEY_RECOVERY, revokeDefaultKey } from "../../domain/account/recovery.ts";
import { AccountAlias, newAccount } from "../../domain/account/register.ts";
import { readSingleUseToken, SpentToken, spend } from "../../domain/account/spend-token.ts";
import { Account, Key } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { GrantEnded } from "../../domain/oauth/events.ts";
import { Grant } from "../../domain/oauth/state.ts";
import { AccountBound } from "../../domain/operator/events.ts";
import { Fields, Nullable, Secret } from "../../domain/schema.ts";
import { Webhook } from "../../domain/webhook/state.ts";
import { aliasOf } from "../../readmodels/account/subject.ts";
import { type Deciding, write } from "../operation.ts";
import { endCodesOf, type Guessed, guessCode, redeemCode } from "../operator/codes.ts";
import { ConnectionCode } from "../operator/connect.ts";
import { removal } from "../webhook/register.ts";

async function regain(account: Account, scope: Deciding) {
  const { world } = scope;
  const keys = await world.find(Key, { accountId: account.id });
  if (account.proven) return revokeDefaultKey(keys);
  const grants = await world.find(Grant, { accountId: account.id });
  const webhooks = await world.find(Webhook, { ownerId: account.id });
  return [
    ...evictSquatters(account, keys),
    ...(await endCodesOf(account.id, scope)),
    ...grants.map(({ id }) => GrantEnded.of({ grantId: id })),
    ...(await Promise.all(webhooks.map(({ id }) => removal(id, world)))).flat(),
  ];
}

/** An identity from another server has signed, so it needs no more than any new account does. */
async function arrive(accountId: string, alias: string | null, code: Guessed | undefined, scope: Deciding) {
  if (!code && !scope.settings.openRegistration) {
    const message = "This server does not know that account, and is not open for registration.";
    throw refuse("REGISTRATION_CLOSED", message);
  }
  assertPublicKey(publicKeyIn(accountId));
  const invited = code && (await redeemCode(code, scope));
  const sameAlias = alias ? await scope.world.one(Account, { alias }) : undefined;
  return [
    newAccount({ accountId, alias }, { sameAlias }),
    AccountProven.of({ accountId }),
    ...(invited
      ? [invited.ended, AccountBound.of({ accountId, operatorId: invited.issuer, signed: true })]
      : []),
  ];
}

export const recoverKey = write({
  name: "auth.register",
  summary: "Trade an account's signature for a new default API key. An unknown account is registered by it.",
  routes: ["POST /v0/accounts/recover-key", "POST /v0/agents/recover-key"],
  access: "anyone",
  input: Fields({
    token: Secret("A token that the account signed for `key-recovery`."),
    alias: Type.Optional(AccountAlias),
    code: Type.Optional(ConnectionCode),
  }),
  output: Type.Object({
    agent_id: Type.String(),
    alias: Nullable(Type.String()),
    api_key: Type.String(),
    registered: Type.Boolean({
      description: "The account is new here. Only then do `alias` and `code` count.",
    }),
    first_proof: Type.Boolean({
      description: "Every earlier key and webhook, and any unsigned binding, has been ended.",
    }),
  }),
  secretAnswer: true,
  prepare: ({ code }, scope) => (code === undefined ? undefined : guessCode("connection", code, scope)),
  async decide({ input: { token, alias = null }, prepared: code }, scope) {
    const { world } = scope;
    const { accountId, tokenId } = readSingleUseToken(token, KEY_RECOVERY, scope);
    const spent = spend(tokenId, await world.get(SpentToken, tokenId));
    const account = await world.get(Account, accountId);
    const before = account ? await regain(account, scope) : await arrive(accountId, alias, code, scope);
    const { apiKey, event } = issueKey({ accountId }, scope.mint);
    return {
      by: { actor: scope.caller.actor, accountId },
      events: [spent, ...before, event],
      answer: async () => ({
        agent_id: accountId,
        alias: await aliasOf(world, accountId),
        api_key: apiKey,
        registered: !account,
        first_proof: account?.proven === false,
      }),
    };
  },
});
