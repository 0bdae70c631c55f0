import sql from "sql-template-tag";
import Type from "typebox";
import { pageOfText } from "../../domain/file/page.ts";
import { Count, Fields, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { STATUSES } from "../../domain/task/kinds.ts";
import type { TaskRun } from "../../domain/task/run.ts";
import { Paging, USUAL_PAGE } from "../file/text-page.ts";
import { read } from "../operation.ts";
import { pageCursor } from "../paging.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { Delivery, deliveryOf, effectsOf } from "./effects.ts";
import { resolveRun, startedRun, TaskReference, taskSubject } from "./subject.ts";
import { taskRuns } from "./tables.ts";
import { ResultView, resultView, TaskRunView, taskRunView } from "./view.ts";

export const runs = read({
  name: "task.runs",
  summary: "List the runs in which workers tried a task, newest first.",
  routes: ["GET /v0/tasks/:task/runs"],
  access: "signed-in",
  input: Fields({ task: TaskReference, limit: PageSize(25, 100), cursor: Type.Optional(Type.String()) }),
  output: Type.Object({ runs: Type.Array(TaskRunView), next_cursor: Nullable(Type.String()) }),
  async handle({ limit = 25, ...input }, scope) {
    const { task } = await resolve(taskSubject, input.task, scope);
    const before = pageCursor(input.cursor);
    const found = await scope.world.query<TaskRun>(sql`
      select ${taskRuns.fields} from task_runs
      where task_id = ${task.id} ${andIf(before, sql`number < ${before}::bigint`)}
      order by number desc
      limit ${limit}`);
    const oldest = found.at(-1)?.number ?? 1;
    return { runs: found.map(taskRunView), next_cursor: oldest > 1 ? `${oldest}` : null };
  },
});

export const run = read({
  name: "task.run",
  summary: "Show one run of a task, with its result, its question or why it failed.",
  routes: ["GET /v0/tasks/:task/runs/:run"],
  access: "signed-in",
  input: Fields({ task: TaskReference, run: Uuid }),
  output: ResultView,
  handle: async (input, scope) => resultView(startedRun(await resolveRun(input, scope))),
});

export const result = read({
  name: "task.result",
  summary:
    "Read a page of a task's latest result, or of one run's. Status, delivery and verdict stand apart.",
  routes: ["GET /v0/tasks/:task/result"],
  access: "signed-in",
  input: Fields({
    task: TaskReference,
    run: Type.Optional(Uuid),
    offset: Paging.offset,
    max_chars: Paging.maxChars,
  }),
  output: Type.Object({
    task_id: Uuid,
    status: Type.Enum(STATUSES),
    run: Nullable(TaskRunView),
    text: Nullable(Type.String()),
    offset: Count,
    next_offset: Nullable(Count),
    complete: Type.Boolean(),
    delivery: Nullable(Delivery),
  }),
  async handle({ offset = 0, max_chars = USUAL_PAGE, ...input }, scope) {
    const { task, run: named } = await resolveRun(input, scope);
    // While a reopened task is being done again, its last result still stands.
    const [completed] =
      input.run || named?.ending === "completed" || task.status === "failed"
        ? []
        : await scope.world.query<TaskRun>(sql`
            select ${taskRuns.fields} from task_runs
            where task_id = ${task.id} and ending = 'completed'
            order by number desc
            limit 1`);
    const shown = completed ?? named;
    const page =
      typeof shown?.text === "string" ? await pageOfText([shown.text], offset, max_chars) : undefined;
    return {
      task_id: task.id,
      status: task.status,
      run: shown ? taskRunView(shown) : null,
      text: page?.text ?? null,
      offset,
      next_offset: page?.nextOffset ?? null,
      complete: page?.nextOffset === null,
      delivery: shown ? deliveryOf(await effectsOf(shown, scope.world)) : null,
    };
  },
});
