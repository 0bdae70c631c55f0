import { refuse } from "../../domain/errors.ts";
import { passwordMatches } from "../../domain/operator/password.ts";
import { Operator } from "../../domain/operator/state.ts";
import type { World } from "../../readmodels/scope.ts";
import type { Working } from "../operation.ts";

const WRONG_PASSWORDS = 10;

/** For `prepare`: the operator as they stood when the password matched, or nothing. */
export async function guessPassword(name: string, password: string, { world, guess }: Working) {
  const operator = await world.one(Operator, { name });
  // The count goes with the hash, so that a new password also lifts the limit.
  const counted = { at: `password ${name} ${operator?.passwordHash}`, limit: WRONG_PASSWORDS };
  return guess(counted, async () =>
    (await passwordMatches(password, operator?.passwordHash)) ? operator : undefined,
  );
}

/** For `decide`: refuses unless the password matched, and is still the operator's. */
export async function provenOperator(matched: Operator | undefined, world: World): Promise<Operator> {
  const operator = matched && (await world.get(Operator, matched.id));
  if (operator && operator.passwordHash === matched.passwordHash) return operator;
  throw refuse("WRONG_PASSWORD", "The name or the password is wrong.");
}

/** Whose commit it is, when a password stood in for a login. */
export const byOperator = (operatorId: string, accountId: string | null = null) => ({
  actor: "operator" as const,
  operatorId,
  accountId,
});
