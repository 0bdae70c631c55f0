import { Profile } from "../domain/account/profile.ts";
import { SpentToken } from "../domain/account/spend-token.ts";
import { Account, Key } from "../domain/account/state.ts";
import { accounts, keys, profiles, spentTokens } from "../readmodels/account/tables.ts";
import { keep } from "./projection.ts";

export const accountProjections = [
  keep(Account, accounts),
  keep(Profile, profiles, { cached: false }),
  keep(Key, keys),
  keep(SpentToken, spentTokens, { cached: false }),
];
