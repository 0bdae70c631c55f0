import type { Caller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { Login, Operator } from "../../domain/operator/state.ts";
import { supervises } from "../../domain/operator/supervision.ts";
import { findAccount } from "../account/subject.ts";
import { referred, type World } from "../scope.ts";

/** The operator whose login has this token. */
export async function identifyOperator(world: World, token: string, now: string): Promise<Caller> {
  const login = await world.get(Login, digest(token));
  if (!login || login.expiresAt <= now) throw refuse("LOGIN_ENDED", "That login has ended, or never was.");
  const { id, admin } = await referred(world, Operator, login.operatorId);
  return { actor: "operator", accountId: null, operatorId: id, loginId: login.id, admin };
}

export async function supervisedAccount(world: World, caller: Caller, reference: string) {
  const account = await findAccount(world, reference);
  if (account && supervises(caller, account)) return account;
  throw refuse("NOT_SUPERVISED", `You supervise no account ${reference}.`);
}
