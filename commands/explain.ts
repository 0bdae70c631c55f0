import Type, { type Static } from "typebox";
import { keyBarrier } from "../domain/account/key.ts";
import { accountBreakerIsClosed } from "../domain/breaker/guards.ts";
import { type ErrorCode, errorCatalogue, invalid, Refusal, refuse } from "../domain/errors.ts";
import { type Guard, heldOn } from "../domain/guard.ts";
import { runIsOpen } from "../domain/run/guards.ts";
import { Run } from "../domain/run/state.ts";
import { Fields, Nullable, Reference, Uuid } from "../domain/schema.ts";
import { accountSubject, isColleague, isSupervisor } from "../readmodels/account/subject.ts";
import { read } from "../readmodels/operation.ts";
import { runSubject } from "../readmodels/run/subject.ts";
import type { Scope } from "../readmodels/scope.ts";
import { missing, resolve, splitSubject } from "../readmodels/subject.ts";
import { gatedAccount, gateGuards } from "./breaker/gate.ts";
import type { Write } from "./operation.ts";

const Check = Type.Object({
  code: Type.String(),
  ok: Type.Boolean(),
  message: Type.String(),
  fix: Nullable(Type.String()),
});

function check(code: ErrorCode, holds: string, blocker: string | false): Static<typeof Check> {
  return { code, ok: !blocker, message: blocker || holds, fix: blocker ? errorCatalogue[code].fix : null };
}

/** What the door asks of a caller before the subject is looked for. */
function doorChecks({ access }: Write, { caller, key }: Scope) {
  const barred = keyBarrier(key);
  return [
    ...(access === "operator"
      ? [
          check(
            "OPERATOR_REQUIRED",
            "An operator is acting.",
            !caller.operatorId && "Only an operator's login may do that.",
          ),
        ]
      : []),
    ...(access === "admin"
      ? [check("ADMIN_REQUIRED", "An admin is acting.", !caller.admin && "Only an admin may do that.")]
      : []),
    ...(barred ? [check(barred.code, "", barred.message)] : []),
  ];
}

/** A subject may refuse to be acted on, as a detached mount does. That is a blocker, where being hidden is not. */
const reached = <State>(finding: Promise<State>) =>
  finding.catch((error) => {
    if (error instanceof Refusal && (error.status === 409 || error.status === 410)) return error;
    throw error;
  });

/** All that stands between finding the subject and the commit, in order. */
async function guardsOf(write: Write, subject: unknown, named: Run | undefined, scope: Scope) {
  const own = write.runOf?.(subject, scope);
  const run = own ? await scope.world.get(Run, own) : named?.endedAt ? undefined : named;
  return [
    ...(write.guards ?? []),
    ...((scope.caller.accountId && (await write.meets?.(subject, scope))) || []),
    ...(write.foresees ?? []),
    ...(await gateGuards(write, subject, run, scope)),
  ];
}

/** Explains any of `writes` by running the very guards that it runs. */
export function explainRead(writes: Write[]) {
  const actions = writes.flatMap((write) =>
    Object.values(write.on ?? {})
      .filter((subject) => !subject.secret)
      .map((subject) => ({ write, subject })),
  );
  const kinds = [...new Set(actions.map((action) => action.subject.kind))];

  function actionOn(kind: string, name: string | undefined) {
    const possible = actions.filter((action) => action.subject.kind === kind);
    const action = possible.find(({ write }) =>
      name ? write.name === name : write.explains?.includes(kind),
    );
    if (action) return action;
    throw invalid("action", `must be one of ${possible.map(({ write }) => write.name).join(", ")}`);
  }

  return read({
    name: "explain",
    summary: "Say what would block an action on a subject, in the order in which the action would meet it.",
    routes: ["GET /v0/explain"],
    access: "signed-in",
    input: Fields({
      subject: Reference("A kind and an id or alias, as in `artifact:notes`."),
      action: Type.Optional(Reference("The name of an operation, such as `artifact.update`.")),
      as: Type.Optional(Reference("The colleague or supervised account that would act, when it is not you.")),
      run: Type.Optional(Uuid),
    }),
    output: Type.Object({
      subject: Type.String(),
      action: Type.String(),
      blockers: Type.Array(Type.String()),
      checks: Type.Array(Check),
    }),
    async handle(input, scope) {
      const { kind, reference } = splitSubject(input.subject, kinds);
      const { write, subject } = actionOn(kind, input.action);
      const acting = input.as ? await actingAs(input.as, scope) : scope;
      // A supervisor who is not acting as an account may know whatever the supervised one may.
      const state = await reached(resolve(subject, reference, scope.caller.accountId ? scope : acting));
      const id = state instanceof Refusal ? reference : subject.id(state);
      const seen = await reached(subject.find(id, acting));
      const known = seen ?? state;
      const hidden = missing(subject, reference);
      const account = await gatedAccount(write, acting);
      const stopped = account && accountBreakerIsClosed.blocks(account, acting);
      const named = input.run && !write.runOf ? await runSubject.find(input.run, acting) : undefined;
      const judged = (guard: Guard<unknown>) => check(guard.code, guard.holds, guard.blocks(known, acting));
      const checks = [
        ...doorChecks(write, acting),
        ...(named && !write.opensRun ? [judged(heldOn(named, runIsOpen))] : []),
        ...(stopped ? [check(accountBreakerIsClosed.code, accountBreakerIsClosed.holds, stopped)] : []),
        check(
          hidden.code,
          `The account can see the ${kind}.`,
          !seen && `The account cannot see the ${kind}.`,
        ),
        ...(known instanceof Refusal
          ? [check(known.code, "", known.message)]
          : (await guardsOf(write, known, named, acting)).map(judged)),
      ];
      const blockers = checks.filter(({ ok }) => !ok).map(({ message }) => message);
      return { subject: `${kind}:${id}`, action: write.name, blockers, checks };
    },
  });
}

async function actingAs(reference: string, scope: Scope): Promise<Scope> {
  const { id } = await resolve(accountSubject, reference, scope);
  if (!(await (scope.caller.accountId ? isColleague : isSupervisor)(scope, id)))
    throw refuse("FORBIDDEN", "You can ask only on behalf of a colleague, or an account that you supervise.");
  return { ...scope, key: undefined, caller: { actor: "cli", accountId: id, admin: false } };
}
