import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { OperatorJoined } from "../../domain/operator/events.ts";
import { linkTo } from "../../domain/operator/links.ts";
import { OperatorName } from "../../domain/operator/name.ts";
import { hashPassword } from "../../domain/operator/password.ts";
import { Operator } from "../../domain/operator/state.ts";
import { Fields, Secret, Time } from "../../domain/schema.ts";
import { OperatorView, operatorView } from "../../readmodels/operator/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { type Deciding, write } from "../operation.ts";
import { byOperator } from "./check-password.ts";
import { guessCode, issueCode, redeemCode } from "./codes.ts";
import { assertSetupToken, isSetUp } from "./setup-link.ts";

const newcomer = { name: OperatorName, password: Secret("At least 8 characters.") };

async function join(
  joining: { name: string; admin: boolean; invitedBy: string | null; passwordHash: string },
  before: NewEvent[],
  { world, mint }: Deciding,
) {
  if (await world.one(Operator, { name: joining.name }))
    throw refuse("NAME_TAKEN", `There is an operator ${joining.name} already.`);
  const operatorId = mint.id();
  return {
    by: byOperator(operatorId),
    events: [...before, OperatorJoined.of({ operatorId, ...joining })],
    answer: async () => operatorView(await referred(world, Operator, operatorId)),
  };
}

export const setup = write({
  name: "operator.setup",
  summary: "Make the first admin, with the token of the setup link or as whoever holds the store.",
  routes: ["POST /v0/operators/setup"],
  access: "anyone",
  input: Fields({ token: Type.Optional(Secret("From the link that `rip serve` prints.")), ...newcomer }),
  output: OperatorView,
  prepare({ token = "", password }, scope) {
    if (!scope.caller.holdsStore) assertSetupToken(token, scope);
    return hashPassword("password", password);
  },
  async decide({ input: { name }, prepared: passwordHash }, scope) {
    if (await isSetUp(scope.world)) throw refuse("ALREADY_SET_UP", "This server has an admin already.");
    return join({ name, admin: true, invitedBy: null, passwordHash }, [], scope);
  },
});

export const invite = write({
  name: "operator.invite",
  summary: "Make a link with which one person becomes an operator, within 7 days.",
  routes: ["POST /v0/operators/invitations"],
  access: "admin",
  input: Fields({ admin: Type.Optional(Type.Boolean({ description: "They become an admin too." })) }),
  output: Type.Object({ url: Type.String(), token: Type.String(), admin: Type.Boolean(), expires_at: Time }),
  secretAnswer: true,
  async decide({ input: { admin = false } }, scope) {
    const issuer = scope.caller.operatorId ?? null;
    const { code: token, expiresAt, event } = await issueCode({ kind: "invitation", issuer, admin }, scope);
    const url = linkTo(scope.settings.publicUrl, "invitation", token);
    return { events: [event], answer: () => ({ url, token, admin, expires_at: expiresAt }) };
  },
});

export const accept = write({
  name: "operator.accept",
  summary: "Become an operator, with an admin's invitation.",
  routes: ["POST /v0/operators"],
  access: "anyone",
  input: Fields({ token: Secret("From the invitation's link."), ...newcomer }),
  output: OperatorView,
  prepare: async ({ token, password }, scope) => ({
    invitation: await guessCode("invitation", token, scope),
    passwordHash: await hashPassword("password", password),
  }),
  async decide({ input: { name }, prepared: { invitation, passwordHash } }, scope) {
    const { admin, issuer, ended } = await redeemCode(invitation, scope);
    return join({ name, admin, invitedBy: issuer || null, passwordHash }, [ended], scope);
  },
});
