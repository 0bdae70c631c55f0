import Type from "typebox";
import { LoginEnded, PasswordSet } from "../../domain/operator/events.ts";
import { OperatorName } from "../../domain/operator/name.ts";
import { hashPassword } from "../../domain/operator/password.ts";
import { Login, Operator } from "../../domain/operator/state.ts";
import { Count, Fields, Secret } from "../../domain/schema.ts";
import { operatorSubject } from "../../readmodels/operator/subject.ts";
import { OperatorView, operatorView } from "../../readmodels/operator/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { type Deciding, write } from "../operation.ts";
import { guessPassword, provenOperator } from "./check-password.ts";
import { endCodesOf } from "./codes.ts";

const NewPassword = Secret("At least 8 characters.");

const Changed = Type.Object({ ...OperatorView.properties, logins_ended: Count });

/** Whoever knew the old password may have logged in with it, so every other login and every open code ends. */
async function setPassword(operator: Operator, passwordHash: string, scope: Deciding) {
  const { world, caller } = scope;
  const others = (await world.find(Login, { operatorId: operator.id })).filter(
    ({ id }) => id !== caller.loginId,
  );
  return {
    events: [
      PasswordSet.of({ operatorId: operator.id, passwordHash }),
      ...others.map(({ id }) => LoginEnded.of({ loginDigest: id })),
      ...(await endCodesOf(operator.id, scope)),
    ],
    answer: () => ({ ...operatorView(operator), logins_ended: others.length }),
  };
}

export const changePassword = write({
  name: "operator.password",
  summary: "Change your password, and end your other logins.",
  routes: ["POST /v0/operators/me/password"],
  access: "operator",
  input: Fields({ password: Secret("The present one."), new_password: NewPassword }),
  output: Changed,
  async prepare({ password, new_password }, scope) {
    const { name } = await referred(scope.world, Operator, scope.caller.operatorId);
    const passwordHash = await hashPassword("new_password", new_password);
    return { passwordHash, matched: await guessPassword(name, password, scope) };
  },
  decide: async ({ prepared: { matched, passwordHash } }, scope) =>
    setPassword(await provenOperator(matched, scope.world), passwordHash, scope),
});

export const recover = write({
  name: "operator.recover",
  summary: "Give an operator a new password without the old one, and end their logins.",
  routes: ["POST /v0/admin/operators/:name/password"],
  access: "store",
  input: Fields({ name: OperatorName, password: NewPassword }),
  output: Changed,
  on: { name: operatorSubject },
  prepare: ({ password }) => hashPassword("password", password),
  decide: ({ subject: operator, prepared: passwordHash }, scope) =>
    setPassword(operator, passwordHash, scope),
});
