import Type from "typebox";
import { pageOfText } from "../../domain/file/page.ts";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import type { ClaimedTask } from "../../domain/task/guards.ts";
import { FINISHED } from "../../domain/task/kinds.ts";
import { Brief } from "../../domain/task/state.ts";
import { read } from "../operation.ts";
import { referred } from "../scope.ts";
import { TimedOut, Wait, waitFor } from "../waiting.ts";
import { FileView, fileView } from "./pins.ts";
import { resolveRun, TaskReference } from "./subject.ts";
import {
  BriefedTask,
  briefedTask,
  ResultView,
  resultView,
  TaskRunView,
  TaskView,
  taskRunView,
  taskView,
} from "./view.ts";

const PREVIEW_CHARACTERS = 2000;

export const show = read({
  name: "task.show",
  summary: "Show where a task stands, what was asked, and its latest run.",
  routes: ["GET /v0/tasks/:task"],
  access: "signed-in",
  input: Fields({
    task: TaskReference,
    all: Type.Optional(Type.Boolean({ description: "The whole of long instructions." })),
    resolved_files: Type.Optional(Type.Boolean({ description: "Describe each input." })),
  }),
  output: Type.Object({
    ...BriefedTask.properties,
    instructions_complete: Type.Boolean(),
    question: Nullable(Type.String({ description: "What its worker asked, while it needs you." })),
    latest_run: Nullable(TaskRunView),
    files: Type.Optional(Type.Array(FileView)),
  }),
  async handle(input, scope) {
    const { world } = scope;
    const { task, run } = await resolveRun({ task: input.task }, scope);
    const brief = await referred(world, Brief, task.id);
    const preview = input.all ? undefined : await pageOfText([brief.instructions], 0, PREVIEW_CHARACTERS);
    return {
      ...briefedTask(task, brief),
      instructions: preview?.text ?? brief.instructions,
      instructions_complete: !preview?.nextOffset,
      question: (task.status === "needs_you" && run?.text) || null,
      latest_run: run ? taskRunView(run) : null,
      files: input.resolved_files
        ? await Promise.all(brief.inputs.map((each) => fileView(each, world)))
        : undefined,
    };
  },
});

export const watch = read({
  name: "task.watch",
  summary:
    "Wait until a task is finished or needs you, or until one run of it has ended. It changes nothing.",
  routes: ["GET /v0/tasks/:task/watch"],
  access: "signed-in",
  input: Fields({ task: TaskReference, run: Type.Optional(Uuid), wait: Wait }),
  output: Type.Object({ ...TaskView.properties, result: Nullable(ResultView), timed_out: TimedOut }),
  async handle({ wait = 0, ...named }, scope) {
    const { mount } = await resolveRun(named, scope);
    const ready = ({ task: { status }, run }: ClaimedTask) =>
      named.run ? run?.ending !== null : status === "needs_you" || FINISHED.includes(status);
    const { result, timedOut } = await waitFor(scope, {
      seconds: wait,
      topics: [`task:${named.task}`, `mount:${mount.id}`],
      look: (now) => resolveRun(named, now),
      ready,
    });
    const { task, run } = result;
    return { ...taskView(task), result: run && !timedOut ? resultView(run) : null, timed_out: timedOut };
  },
});
