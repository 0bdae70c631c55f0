import { Account, Key } from "../domain/account/state.ts";
import { accounts, keys } from "../readmodels/account/tables.ts";
import { keep } from "./projection.ts";

export const accountProjections = [keep(Account, accounts), keep(Key, keys)];
