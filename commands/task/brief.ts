import Type, { type Static } from "typebox";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { TaskMessageAdded, TaskRefined } from "../../domain/task/events.ts";
import { hasStatus, isUnfinished } from "../../domain/task/guards.ts";
import { Brief, type BriefMessage, type Task } from "../../domain/task/state.ts";
import { assertSize, assertText } from "../../domain/task/text.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { pin, Refs } from "../../readmodels/task/pins.ts";
import { TaskReference, taskSubject } from "../../readmodels/task/subject.ts";
import { Standing, standingOf } from "../../readmodels/task/view.ts";
import { write } from "../operation.ts";
import { named, offer } from "./queue.ts";

/** What each message counts for beside its text, so that their number is bounded too. */
const MESSAGE_OVERHEAD_BYTES = 200;

const Inputs = Type.Optional(Type.With(Refs, { description: "Replaces the inputs, which otherwise stay." }));

const inputsOf = (brief: Brief, refs: Static<typeof Refs> | undefined, scope: Scope) =>
  refs ? pin(refs, scope) : brief.inputs;

/** A worker is given all of a task's messages, so together they keep to the limit of one. */
export async function addMessage(
  task: Task,
  { kind, text, inputs }: Pick<BriefMessage, "kind" | "text"> & { inputs?: Static<typeof Refs> },
  scope: Scope,
) {
  const brief = await referred(scope.world, Brief, task.id);
  const bytes = [...brief.messages, { text }].reduce(
    (sum, each) => sum + Buffer.byteLength(each.text) + MESSAGE_OVERHEAD_BYTES,
    0,
  );
  assertWithin(scope.settings.limits, "messageBytes", bytes, "messages");
  return TaskMessageAdded.of({ ...named(task), kind, text, inputs: await inputsOf(brief, inputs, scope) });
}

export const refine = write({
  name: "task.refine",
  summary: "Replace a task's instructions, or add to them.",
  routes: ["POST /v0/tasks/:task/refine"],
  access: "signed-in",
  input: Fields({
    task: TaskReference,
    instructions: Type.String(),
    append: Type.Optional(Type.Boolean()),
    inputs: Inputs,
    expected_revision: ExpectedRevision,
  }),
  output: Standing,
  on: { task: taskSubject },
  guards: [isUnfinished],
  prepare: ({ instructions }, { settings }) => assertText("instructions", instructions, settings),
  async decide({ input, subject: { task } }, scope) {
    assertRevision(task, input.expected_revision);
    const brief = await referred(scope.world, Brief, task.id);
    const instructions = input.append ? `${brief.instructions}\n\n${input.instructions}` : input.instructions;
    assertSize("instructions", instructions, scope.settings);
    const inputs = await inputsOf(brief, input.inputs, scope);
    return {
      events: [TaskRefined.of({ ...named(task), instructions, inputs })],
      answer: () => standingOf(scope.world, task.id),
    };
  },
});

export const input = write({
  name: "task.input",
  summary: "Answer a worker's question, which offers the task again, or add a note to its brief.",
  routes: ["POST /v0/tasks/:task/input"],
  access: "signed-in",
  input: Fields({
    task: TaskReference,
    text: Type.String(),
    kind: Type.Optional(Type.Enum(["answer", "note"], { description: "An answer, if the task needs one." })),
    run: Type.Optional(Type.With(Uuid, { description: "The run that it is meant for." })),
    inputs: Inputs,
    expected_revision: ExpectedRevision,
  }),
  output: Standing,
  on: { task: taskSubject },
  guards: [isUnfinished],
  prepare: ({ text }, { settings }) => assertText("text", text, settings),
  async decide({ input: { text, inputs, run, ...given }, subject }, scope) {
    const { task } = subject;
    assertRevision(task, given.expected_revision);
    if (run !== undefined && run !== task.runId)
      throw refuse("INVALID_TASK_STATUS", `Run ${run} is not the task's latest.`);
    const kind = given.kind ?? (task.status === "needs_you" ? "answer" : "note");
    if (kind === "answer") enforce([hasStatus("needs_you")], subject, scope);
    return {
      events: [
        await addMessage(task, { kind, text, inputs }, scope),
        ...(kind === "answer" ? await offer(task, scope.world) : []),
      ],
      answer: () => standingOf(scope.world, task.id),
    };
  },
});
