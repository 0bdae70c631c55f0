import Type, { type Static } from "typebox";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Count, Fields } from "../../domain/schema.ts";
import { TaskAsked, TaskFailed, TaskLeaseRenewed, TaskOutputKept } from "../../domain/task/events.ts";
import { type ClaimedTask, holdsClaim, lossOf, mayDeliver } from "../../domain/task/guards.ts";
import { type Ending, Usage } from "../../domain/task/kinds.ts";
import type { Output, TaskRun } from "../../domain/task/run.ts";
import { assertSize, assertText } from "../../domain/task/text.ts";
import { pin, Refs } from "../../readmodels/task/pins.ts";
import { Standing, standingOf } from "../../readmodels/task/view.ts";
import { type Deciding, write } from "../operation.ts";
import { addMessage } from "./brief.ts";
import { anotherTry, completion, endRun } from "./ending.ts";
import { enqueue, named } from "./queue.ts";
import { ClaimFields, claimIn, inClaim } from "./working.ts";

const Reporting = { ...ClaimFields, usage: Type.Optional(Usage) };

const Delivered = Type.Object({ standing: Standing, lost: Type.Optional(Type.String()) });

/** A refusal stores nothing. So a late output is committed first, and its worker is refused afterwards. */
const delivering = {
  ...inClaim,
  output: Standing,
  guards: mayDeliver,
  present: {
    from: Delivered,
    async make({ standing, lost }: Static<typeof Delivered>) {
      if (lost) throw refuse("CLAIM_LOST", `${lost} Its output has been kept.`, { output_kept: true });
      return standing;
    },
  },
};

interface Report {
  ending: Ending;
  output: Output;
  /** What becomes of the task, if the claim still holds. */
  next(run: TaskRun): Promise<NewEvent[]>;
}

async function deliver(
  { input, subject }: { input: { task: string; run?: string }; subject: ClaimedTask },
  { ending, output, next }: Report,
  { world }: Deciding,
) {
  const run = claimIn(subject, input);
  const lost = run.ending ? lossOf(run) : undefined;
  return {
    events: lost
      ? [TaskOutputKept.of({ ...named(subject.task), runId: run.id, ...output })]
      : [...(await endRun(run, ending, world, output)), ...(await next(run))],
    answer: async () => ({ standing: await standingOf(world, run.taskId), lost }),
  };
}

export const complete = write({
  name: "task.complete",
  summary: "Hand in a task's result. If its brief has changed meanwhile, the task is offered again.",
  routes: ["POST /v0/tasks/:task/complete"],
  ...delivering,
  input: Fields({
    ...Reporting,
    result: Type.Optional(Type.String()),
    artifacts: Type.Optional(Refs),
    partial: Type.Optional(Type.Boolean({ description: "It does only part of what was asked." })),
    revision: Type.Optional(
      Type.With(Count, { description: "A later revision of the brief that it answers." }),
    ),
  }),
  prepare: ({ result = "" }, { settings }) => assertSize("result", result, settings),
  async decide(command, scope) {
    const { result: text = "", artifacts = [], partial, usage, revision } = command.input;
    const { task } = command.subject;
    const output = { text, artifacts: await pin(artifacts, scope), partial, usage };
    const next = (run: TaskRun) =>
      (revision ?? run.revision) === task.revision
        ? completion(task, scope.world)
        : enqueue([task], scope.world);
    return deliver(command, { ending: "completed", output, next }, scope);
  },
});

export const fail = write({
  name: "task.fail",
  summary: "Give a task up, and say why.",
  routes: ["POST /v0/tasks/:task/fail"],
  ...delivering,
  input: Fields({
    ...Reporting,
    reason: Type.String(),
    retry: Type.Optional(Type.Boolean({ description: "Offer it again, if it has attempts left." })),
  }),
  prepare: ({ reason }, { settings }) => assertText("reason", reason, settings),
  decide(command, scope) {
    const { reason: text, usage, retry } = command.input;
    const { task } = command.subject;
    const next = async () => (retry ? anotherTry(task, scope.world) : [TaskFailed.of(named(task))]);
    return deliver(command, { ending: retry ? "released" : "failed", output: { text, usage }, next }, scope);
  },
});

export const ask = write({
  name: "task.ask",
  summary: "End a run with a question. The task is offered again once that is answered.",
  routes: ["POST /v0/tasks/:task/ask"],
  ...delivering,
  input: Fields({ ...Reporting, question: Type.String() }),
  prepare: ({ question }, { settings }) => assertText("question", question, settings),
  decide(command, scope) {
    const { question: text, usage } = command.input;
    const { task } = command.subject;
    const next = async () => [
      await addMessage(task, { kind: "question", text }, scope),
      TaskAsked.of(named(task)),
    ];
    return deliver(command, { ending: "asked", output: { text, usage }, next }, scope);
  },
});

export const heartbeat = write({
  name: "task.heartbeat",
  summary: "Renew a claim's lease, and report what the run has used so far.",
  routes: ["POST /v0/tasks/:task/heartbeat"],
  ...inClaim,
  input: Fields(Reporting),
  output: Standing,
  guards: holdsClaim,
  decide({ input, subject }, { world }) {
    const { id: runId, taskId, mountId, leaseSeconds } = claimIn(subject, input);
    return {
      events: [TaskLeaseRenewed.of({ taskId, mountId, runId, leaseSeconds, usage: input.usage })],
      answer: () => standingOf(world, taskId),
    };
  },
});
