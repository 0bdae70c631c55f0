import Type from "typebox";
import { Account } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { AccountBound, AccountUnbound } from "../../domain/operator/events.ts";
import { mayUnbind } from "../../domain/operator/guards.ts";
import { Fields, Secret, Time } from "../../domain/schema.ts";
import { AccountReference, accountSubject } from "../../readmodels/account/subject.ts";
import { BindingView, bindingView } from "../../readmodels/operator/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { endCodesOf, guessCode, issueCode, redeemCode } from "./codes.ts";
import { Proof, spendProof } from "./proof.ts";

export const linkCode = write({
  name: "auth.link-code",
  summary:
    "Make the 6-digit code that opens this account's page, or lets an operator bind it. It replaces the last.",
  routes: ["POST /v0/auth/link-code"],
  access: "account",
  input: Fields({ proof: Proof }),
  output: Type.Object({ code: Type.String(), expires_at: Time }),
  secretAnswer: true,
  async decide({ input: { proof } }, scope) {
    const { accountId, operatorId } = scope.caller;
    if (operatorId)
      throw refuse(
        "FORBIDDEN",
        "A link code is the account's own consent, so nobody can ask for it in its name.",
      );
    const spent = await spendProof(proof, accountId, scope);
    const { code, expiresAt, event } = await issueCode(
      { kind: "link", issuer: accountId, signed: spent.length > 0 },
      scope,
    );
    return {
      events: [...spent, ...(await endCodesOf(accountId, scope)), event],
      answer: () => ({ code, expires_at: expiresAt }),
    };
  },
});

export const bind = write({
  name: "operator.bind",
  summary: "Become the operator of the account whose link code this is.",
  routes: ["POST /v0/operators/me/accounts"],
  access: "operator",
  input: Fields({ code: Secret("The account's link code.") }),
  output: BindingView,
  prepare: ({ code }, scope) => guessCode("link", code, scope),
  async decide({ prepared }, scope) {
    const {
      world,
      caller: { operatorId },
    } = scope;
    const { issuer: accountId, signed, ended } = await redeemCode(prepared, scope);
    const account = await referred(world, Account, accountId);
    // An account that could hand itself to another operator would be choosing its own approver.
    if (account.operatorId !== null && account.operatorId !== operatorId) {
      throw refuse("ALREADY_BOUND", "That account is bound to another operator.");
    }
    return {
      events: [ended, AccountBound.of({ accountId, operatorId, signed: signed || account.bindingSigned })],
      answer: async () => bindingView(await referred(world, Account, accountId)),
    };
  },
});

export const unbind = write({
  name: "operator.unbind",
  summary: "End an account's binding. The account and its keys stay.",
  routes: ["DELETE /v0/operators/me/accounts/:account"],
  access: "operator",
  input: Fields({ account: AccountReference }),
  output: BindingView,
  on: { account: accountSubject },
  guards: [mayUnbind],
  decide: ({ subject: { id: accountId, operatorId } }, { world }) => ({
    events: operatorId ? [AccountUnbound.of({ accountId, operatorId })] : [],
    answer: async () => bindingView(await referred(world, Account, accountId)),
  }),
});
