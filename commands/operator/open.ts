import Type from "typebox";
import { issueKey, within } from "../../domain/account/key.ts";
import { readSingleUseToken, SpentToken, spend } from "../../domain/account/spend-token.ts";
import { invalid } from "../../domain/errors.ts";
import { OPERATOR_LINK } from "../../domain/operator/links.ts";
import { Fields, Nullable, Secret, Time } from "../../domain/schema.ts";
import { HOUR_MS, later } from "../../domain/time.ts";
import { accountSubject } from "../../readmodels/account/subject.ts";
import { resolve } from "../../readmodels/subject.ts";
import { type Deciding, write } from "../operation.ts";
import { type Guessed, guessCode, redeemCode } from "./codes.ts";

const KEY_LIFETIME_MS = HOUR_MS;

async function spendEither(given: Guessed | string, scope: Deciding) {
  if (typeof given !== "string") {
    const { issuer, ended, keyExpiresAt } = await redeemCode(given, scope);
    return { accountId: issuer, spent: ended, keyExpiresAt };
  }
  const { accountId, tokenId } = readSingleUseToken(given, OPERATOR_LINK, scope);
  return { accountId, spent: spend(tokenId, await scope.world.get(SpentToken, tokenId)), keyExpiresAt: null };
}

/** An account makes its own links and codes, so what they are traded for is an API key, and never a login. */
export const open = write({
  name: "auth.open",
  summary: "Spend an account's signed link or its link code, for an API key that lasts an hour at most.",
  routes: ["POST /v0/auth/open"],
  access: "anyone",
  input: Fields({
    token: Type.Optional(Secret("From the link that `rip operator-link` prints.")),
    code: Type.Optional(Secret("The account's link code.")),
  }),
  output: Type.Object({
    agent_id: Type.String(),
    alias: Nullable(Type.String()),
    api_key: Type.String(),
    expires_at: Time,
  }),
  secretAnswer: true,
  async prepare({ token, code }, scope): Promise<Guessed | string> {
    if (token !== undefined && code === undefined) return token;
    if (code !== undefined && token === undefined) return guessCode("link", code, scope);
    throw invalid("code", "or else token must be given, and not both");
  },
  async decide({ prepared }, scope) {
    const { accountId, spent, keyExpiresAt } = await spendEither(prepared, scope);
    const { alias } = await resolve(accountSubject, accountId, scope);
    const expiresAt = within(keyExpiresAt, later(scope.now, KEY_LIFETIME_MS));
    const { apiKey, event } = issueKey({ accountId, name: "operator-link", expiresAt }, scope.mint);
    return {
      by: { actor: scope.caller.actor, accountId },
      events: [spent, event],
      answer: () => ({ agent_id: accountId, alias, api_key: apiKey, expires_at: expiresAt }),
    };
  },
});
