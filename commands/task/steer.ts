import Type from "typebox";
import type { NewEvent } from "../../domain/event.ts";
import { type Guard, unlessExempt } from "../../domain/guard.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Fields } from "../../domain/schema.ts";
import { TaskPaused, TaskReopened, TaskResumed } from "../../domain/task/events.ts";
import { asksNothing, hasStatus, isUnfinished, type MountedTask } from "../../domain/task/guards.ts";
import { FINISHED } from "../../domain/task/kinds.ts";
import type { Task } from "../../domain/task/state.ts";
import { assertText } from "../../domain/task/text.ts";
import type { World } from "../../readmodels/scope.ts";
import { TaskReference, taskSubject } from "../../readmodels/task/subject.ts";
import { Standing, standingOf } from "../../readmodels/task/view.ts";
import { write } from "../operation.ts";
import { addMessage } from "./brief.ts";
import { cancellation, halt } from "./ending.ts";
import { named, offer } from "./queue.ts";

const Steered = { task: TaskReference, expected_revision: ExpectedRevision };

interface Steering {
  summary: string;
  guards: Guard<MountedTask>[];
  events(task: Task, world: World): Promise<NewEvent[]>;
}

const steering = <const Verb extends string>(verb: Verb, { summary, guards, events }: Steering) =>
  write({
    name: `task.${verb}`,
    summary,
    routes: [`POST /v0/tasks/:task/${verb}`],
    access: "signed-in",
    input: Fields(Steered),
    output: Standing,
    on: { task: taskSubject },
    guards,
    async decide({ input, subject: { task } }, { world }) {
      assertRevision(task, input.expected_revision);
      return { events: await events(task, world), answer: () => standingOf(world, task.id) };
    },
  });

export const pause = steering("pause", {
  summary: "Hold a task back. A worker that has it loses its claim.",
  guards: [isUnfinished, asksNothing],
  events: async (task, world) =>
    task.status === "paused" ? [] : [...(await halt(task, "paused", world)), TaskPaused.of(named(task))],
});

export const resume = steering("resume", {
  summary: "Offer a paused task again.",
  guards: [isUnfinished],
  events: async (task, world) =>
    task.status === "paused" ? [TaskResumed.of(named(task)), ...(await offer(task, world))] : [],
});

export const cancel = steering("cancel", {
  summary: "Call a task off. A worker that has it loses its claim.",
  guards: [unlessExempt<MountedTask>(({ task }) => task.status === "cancelled", isUnfinished)],
  events: cancellation,
});

const reopening = async (task: Task, world: World) => [
  TaskReopened.of(named(task)),
  ...(await offer(task, world)),
];

export const retry = steering("retry", {
  summary: "Offer a failed or cancelled task again, with all of its attempts before it.",
  guards: [hasStatus("failed", "cancelled")],
  events: reopening,
});

export const reopen = write({
  name: "task.reopen",
  summary: "Have a finished task done again, perhaps with a note on what to change. Its results stay.",
  routes: ["POST /v0/tasks/:task/reopen"],
  access: "signed-in",
  input: Fields({ ...Steered, note: Type.Optional(Type.String()) }),
  output: Standing,
  on: { task: taskSubject },
  guards: [hasStatus(...FINISHED)],
  prepare: ({ note }, { settings }) => note !== undefined && assertText("note", note, settings),
  async decide({ input: { note, expected_revision }, subject: { task } }, scope) {
    assertRevision(task, expected_revision);
    const noted = note === undefined ? [] : [await addMessage(task, { kind: "note", text: note }, scope)];
    return {
      events: [...noted, ...(await reopening(task, scope.world))],
      answer: () => standingOf(scope.world, task.id),
    };
  },
});
