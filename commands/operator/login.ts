import Type from "typebox";
import { LoginEnded } from "../../domain/operator/events.ts";
import { startLogin } from "../../domain/operator/login.ts";
import { OperatorName } from "../../domain/operator/name.ts";
import { Fields, Secret, Time } from "../../domain/schema.ts";
import { OperatorView, operatorView } from "../../readmodels/operator/view.ts";
import { write } from "../operation.ts";
import { byOperator, guessPassword, provenOperator } from "./check-password.ts";

export const login = write({
  name: "operator.login",
  summary: "Trade a password for a login: a bearer token that lasts 30 days.",
  routes: ["POST /v0/operators/login"],
  access: "anyone",
  input: Fields({
    name: OperatorName,
    password: Secret("The operator's password."),
    brief: Type.Optional(Type.Boolean({ description: "It lasts only 15 minutes." })),
  }),
  output: Type.Object({ ...OperatorView.properties, token: Type.String(), expires_at: Time }),
  secretAnswer: true,
  prepare: ({ name, password }, scope) => guessPassword(name, password, scope),
  async decide({ input, prepared }, scope) {
    const operator = await provenOperator(prepared, scope.world);
    const { token, expiresAt, event } = startLogin(operator.id, input.brief ? "brief" : "lasting", scope);
    return {
      by: byOperator(operator.id),
      events: [event],
      answer: () => ({ ...operatorView(operator), token, expires_at: expiresAt }),
    };
  },
});

export const logout = write({
  name: "operator.logout",
  summary: "End this login.",
  routes: ["POST /v0/operators/logout"],
  access: "operator",
  input: Fields({}),
  output: Type.Object({ revoked: Type.Boolean() }),
  decide: (_command, { caller }) => ({
    events: [LoginEnded.of({ loginDigest: caller.loginId })],
    answer: () => ({ revoked: true }),
  }),
});
