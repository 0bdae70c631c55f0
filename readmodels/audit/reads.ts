import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Account } from "../../domain/account/state.ts";
import { ReasonGiven } from "../../domain/audit/events.ts";
import { Actor } from "../../domain/caller.ts";
import { Operator } from "../../domain/operator/state.ts";
import { Count, Fields, Nullable, Reference, Time, Uuid } from "../../domain/schema.ts";
import { later, pastTime } from "../../domain/time.ts";
import { AccountReference, accountSubject, aliasOf } from "../account/subject.ts";
import { read } from "../operation.ts";
import { cutPage, pageCursor } from "../paging.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { resolve, type Subject, splitSubject } from "../subject.ts";
import { pageLimit } from "./paging.ts";
import { findAttempts, type Viewer } from "./query.ts";
import { type Attempt, RESULTS } from "./tables.ts";

const AttemptView = Type.Object({
  position: Count,
  run_id: Uuid,
  occurred_at: Time,
  actor: Actor,
  account_id: Nullable(Type.String()),
  account_alias: Nullable(Type.String()),
  operator: Nullable(Type.String({ description: "The name of the operator who acted." })),
  command: Type.String(),
  result: Type.Enum(RESULTS),
  error: Nullable(Type.String()),
  reason: Nullable(Type.String({ description: "Why a policy, proposal, breaker or baseline was changed." })),
  count: Type.Integer({
    description: "How many attempts this stands for: more than one in a flood of refusals.",
  }),
  subjects: Type.Array(Type.String()),
  events: Type.Array(Type.Object({ type: Type.String() })),
});

/** `subjects` are the kinds of thing that attempts can be looked up by. */
export const auditRead = (subjects: Subject[]) =>
  read({
    name: "audit",
    summary: "List what was attempted, newest first, whether it was applied or refused.",
    routes: ["GET /v0/audit", "GET /api/audit"],
    access: "signed-in",
    input: Fields({
      run: Type.Optional(Uuid),
      account: Type.Optional(AccountReference),
      subject: Type.Optional(Reference("A kind and an id or alias, as in `artifact:notes`.")),
      result: Type.Optional(Type.Enum(RESULTS)),
      since: Type.Optional(Type.String()),
      limit: Type.Optional(Type.Union([Type.Integer(), Type.String()])),
      cursor: Type.Optional(Type.String()),
    }),
    output: Type.Object({ attempts: Type.Array(AttemptView), next_cursor: Nullable(Type.String()) }),
    async handle({ run, account, subject, result, since, ...paging }, scope) {
      const limit = pageLimit(paging.limit);
      const filter = {
        run,
        result,
        accountId: account && (await resolve(accountSubject, account, scope)).id,
        subject: subject && (await subjectName(subject, subjects, scope)),
        after: since === undefined ? undefined : await lastBefore(pastTime("since", since, scope.now), scope),
        before: pageCursor(paging.cursor),
        limit: limit + 1,
      };
      const viewer = await viewerOf(scope);
      const found = await findAttempts(scope.world, filter, viewer);
      const { page, next_cursor } = cutPage(found, limit, ({ position }) => position);
      const attempts = await Promise.all(page.map((attempt) => attemptView(attempt, viewer, scope.world)));
      return { attempts, next_cursor };
    },
  });

/** A position bounds the search of an index, where a time would have it read back to the start of the log. */
const lastBefore = (time: string, { history }: Scope) => history.positionAt(later(time, -1));

/** An operator sees what each of their accounts would. One who acts as an account sees only what it does. */
export async function viewerOf({ world, caller: { admin, accountId, operatorId } }: Scope): Promise<Viewer> {
  if (accountId) return { admin, accountIds: [accountId] };
  const accounts = operatorId && !admin ? await world.find(Account, { operatorId }) : [];
  return { admin, operatorId, accountIds: accounts.map((account) => account.id) };
}

/** What cannot be found is taken as an id: the attempts on a thing outlive the thing. */
async function subjectName(text: string, subjects: Subject[], scope: Scope): Promise<string> {
  const { kind, reference } = splitSubject(
    text,
    subjects.map((subject) => subject.kind),
  );
  const subject = subjects.find((each) => each.kind === kind);
  const state = await subject?.find(reference, scope);
  return subject && state ? `${kind}:${subject.id(state)}` : text;
}

async function reasonOf({ position, events }: Attempt, world: World): Promise<string | null> {
  if (!events.includes(ReasonGiven.type)) return null;
  const [found] = await world.query<{ reason: string | null }>(
    sql`select reason from attempt_reasons where position = ${position}`,
  );
  return found?.reason ?? null;
}

async function attemptView(
  attempt: Attempt,
  viewer: Viewer,
  world: World,
): Promise<Static<typeof AttemptView>> {
  // An id can be enough to open a thing, so another account's attempt shows only the viewer's own things.
  const isOwn = (accountId: string | null) => accountId !== null && viewer.accountIds.includes(accountId);
  const seesAll = viewer.admin || isOwn(attempt.accountId) || attempt.operatorId === viewer.operatorId;
  const subjects = Object.entries(attempt.subjects).filter(([, owner]) => seesAll || isOwn(owner));
  return {
    position: attempt.position,
    run_id: attempt.runId,
    occurred_at: attempt.occurredAt,
    actor: attempt.actor,
    account_id: attempt.accountId,
    account_alias: await aliasOf(world, attempt.accountId),
    operator: attempt.operatorId && (await referred(world, Operator, attempt.operatorId)).name,
    command: attempt.command,
    result: attempt.result,
    error: attempt.error,
    reason: await reasonOf(attempt, world),
    count: attempt.count,
    subjects: subjects.map(([name]) => name),
    events: attempt.events.map((type) => ({ type })),
  };
}
