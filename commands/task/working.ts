import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import type { Situation } from "../../domain/guard.ts";
import { Uuid } from "../../domain/schema.ts";
import type { ClaimedTask } from "../../domain/task/guards.ts";
import type { TaskRun } from "../../domain/task/run.ts";
import { claimedTaskSubject, TaskReference } from "../../readmodels/task/subject.ts";

/** How a worker names its claim. */
export const ClaimFields = {
  task: TaskReference,
  run: Type.Optional(Type.With(Uuid, { description: "The run that the claim opened." })),
};

/** What a worker does belongs to the run of its claim, even when that has ended. */
export const inClaim = {
  access: "account" as const,
  on: { run: claimedTaskSubject, task: claimedTaskSubject },
  runOf: ({ run }: ClaimedTask, { caller }: Situation) =>
    run?.workerId === caller.accountId ? run.id : undefined,
};

/** Workers may share an account, so once one has lost the task only a run's id tells them apart. */
export function claimIn({ task, run }: ClaimedTask, input: { task: string; run?: string }): TaskRun {
  if (!run || task.id !== input.task)
    throw refuse("NOT_CLAIMED", `Task ${input.task} has no run ${input.run}.`);
  if (input.run === undefined && task.everLost && task.runCount > 1)
    throw invalid("run", "must be given, because the task has been claimed again since a worker lost it");
  return run;
}
