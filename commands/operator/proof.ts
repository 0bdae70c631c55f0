import Type from "typebox";
import { readSingleUseToken, SpentToken, spend } from "../../domain/account/spend-token.ts";
import { refuse } from "../../domain/errors.ts";
import { BINDING_PROOF } from "../../domain/operator/links.ts";
import { Secret } from "../../domain/schema.ts";
import type { Scope } from "../../readmodels/scope.ts";

export const Proof = Type.Optional(Secret("A token that the account signed for `operator-binding`."));

/** Anyone can register a public key. A proof shows that a binding is wanted by whoever has the private one. */
export async function spendProof(proof: string | undefined, accountId: string, scope: Scope) {
  if (proof === undefined) return [];
  const token = readSingleUseToken(proof, BINDING_PROOF, scope);
  if (token.accountId !== accountId) throw refuse("INVALID_TOKEN", "Another account signed that proof.");
  return [spend(token.tokenId, await scope.world.get(SpentToken, token.tokenId))];
}
