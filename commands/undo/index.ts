import Type from "typebox";
import { Account } from "../../domain/account/state.ts";
import { because } from "../../domain/audit/events.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import type { Mint } from "../../domain/mint.ts";
import { RunEnded, RunStarted } from "../../domain/run/events.ts";
import { Fields, Line, Uuid } from "../../domain/schema.ts";
import { jsonBytes } from "../../domain/settings.ts";
import { oneLine, plural } from "../../domain/text.ts";
import { RunUndone } from "../../domain/undo/events.ts";
import { mayUndo, type OwnedRun } from "../../domain/undo/guards.ts";
import { read } from "../../readmodels/operation.ts";
import { seenRunSubject } from "../../readmodels/run/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve, widen } from "../../readmodels/subject.ts";
import { write } from "../operation.ts";
import { attemptsAfter } from "./attempts.ts";
import type { Inverses } from "./inverse.ts";
import { type Plan, planOf } from "./plan.ts";
import { surveyOf, tooLarge } from "./survey.ts";
import { tracesOf } from "./trace.ts";
import { conflictsView, UndoView, undoView } from "./view.ts";

const ownedRunSubject = widen(seenRunSubject, {
  load: async (run, { world }): Promise<OwnedRun> => ({
    ...run,
    account: run.accountId ? await world.get(Account, run.accountId) : undefined,
  }),
  id: (run) => run.id,
});

/** An operator undoes with the rights of the run's account, and with no more. */
function withRightsOf<Given extends Scope>(run: OwnedRun, scope: Given): Given {
  const { caller } = scope;
  return { ...scope, caller: { ...caller, accountId: caller.accountId ?? run.accountId, admin: false } };
}

/** The slow part, which reads the log and so is done outside the writer. */
async function study({ id }: OwnedRun, inverses: Inverses, scope: Scope) {
  const survey = await surveyOf(id, inverses, scope);
  return { survey, traces: await tracesOf(survey, scope) };
}

function assertNoConflict(plan: Plan): void {
  const [first, ...others] = plan.conflicts;
  if (!first) return;
  const { code, message, fields } = first.refusal;
  const more = others.length > 0 ? ` So it is with ${plural(others.length, "more change")}.` : "";
  throw refuse(code, `${message}${more} Nothing was undone.`, { ...fields, conflicts: conflictsView(plan) });
}

export const undoWrite = (inverses: Inverses) =>
  write({
    name: "undo",
    summary: "Take back what a run and the runs inside it did, in one commit that can itself be undone.",
    routes: ["POST /v0/runs/:run/undo"],
    access: "signed-in",
    input: Fields({
      run: Uuid,
      reason: Line(500),
      skip_conflicts: Type.Optional(
        Type.Boolean({ description: "Leave what conflicts as it is, and undo the rest." }),
      ),
    }),
    output: UndoView,
    on: { run: ownedRunSubject },
    guards: [mayUndo],
    opensRun: true,
    async prepare(input, scope) {
      const reason = oneLine("reason", input.reason);
      const run = await ownedRunSubject.find(input.run, scope);
      // The writer refuses the others, so that their attempts are in the audit.
      return run && !mayUndo.blocks(run, scope)
        ? { reason, ...(await study(run, inverses, scope)) }
        : undefined;
    },
    async decide({ input, subject: run, prepared }, deciding) {
      if (!prepared) throw refuse("FORBIDDEN", "The run was not yours to undo when you asked.");
      const { reason, survey, traces } = prepared;
      const scope = withRightsOf(run, deciding);
      const plan = await planOf(survey, traces, scope);
      if (!input.skip_conflicts) assertNoConflict(plan);
      const answer = (runId: string | null) => () =>
        undoView(plan, survey, { run_id: runId, dry_run: false });
      const compensations = plan.changes.flatMap(({ events }) => events);
      if (compensations.length === 0) return { events: [], answer: answer(null) };

      const { textBytes } = scope.settings.limits;
      if (compensations.reduce((bytes, event) => bytes + jsonBytes(event), 0) > textBytes)
        throw tooLarge(`${textBytes} bytes (RIPLOG_MAX_TEXT_BYTES)`);
      const runId = scope.mint.id();
      const { actor, accountId, operatorId } = scope.caller;
      return {
        opens: runId,
        by: { actor, accountId, operatorId },
        events: [
          RunStarted.of({ runId, accountId, parentId: null, label: `undo ${run.id}` }),
          RunUndone.of({ runId, undoneRunId: run.id, ...attemptsAfter(plan, survey), reason }),
          ...compensations,
          because(reason),
          RunEnded.of({ runId, exitCode: 0 }),
        ],
        answer: answer(runId),
      };
    },
  });

export const undoPreview = (inverses: Inverses, mint: Mint) =>
  read({
    name: "undo.preview",
    summary: "Say what undoing a run would change, what is in the way, and what cannot be taken back.",
    routes: ["GET /v0/runs/:run/undo"],
    access: "signed-in",
    input: Fields({ run: Uuid }),
    output: UndoView,
    async handle(input, scope) {
      const run = await resolve(ownedRunSubject, input.run, scope);
      enforce([mayUndo], run, scope);
      const { survey, traces } = await study(run, inverses, scope);
      const plan = await planOf(survey, traces, withRightsOf(run, { ...scope, mint, runId: null }));
      return undoView(plan, survey, { run_id: null, dry_run: true });
    },
  });
