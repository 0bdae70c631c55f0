import { accountIdOf } from "../../domain/account/id.ts";
import { publicKeyOf } from "../../domain/account/public-key.ts";
import { newAccount } from "../../domain/account/register.ts";
import { Account } from "../../domain/account/state.ts";
import { AccountBound, KeypairHeld } from "../../domain/operator/events.ts";
import type { Deciding } from "../operation.ts";

/** An operator's new account, for a client that brings no keypair. The server makes one and holds it. */
export async function heldAccount(
  operatorId: string,
  alias: string | null,
  { world, mint, secrets }: Deciding,
) {
  const secretKey = mint.token("");
  const accountId = accountIdOf(publicKeyOf(secretKey));
  const sameAlias = alias ? await world.one(Account, { alias }) : undefined;
  return {
    accountId,
    events: [
      newAccount({ accountId, alias }, { sameAlias }),
      KeypairHeld.of({ accountId, sealedSecretKey: secrets.seal(secretKey) }),
      AccountBound.of({ accountId, operatorId, signed: true }),
    ],
  };
}
