import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { TaskJudged } from "../../domain/task/events.ts";
import { Verdict } from "../../domain/task/kinds.ts";
import { assertText } from "../../domain/task/text.ts";
import { resolveRun, startedRun, TaskReference, taskSubject } from "../../readmodels/task/subject.ts";
import { Standing, standingOf } from "../../readmodels/task/view.ts";
import { write } from "../operation.ts";
import { named } from "./queue.ts";

export const outcome = write({
  name: "task.outcome",
  summary: "Record a person's verdict on one run of a task. It changes neither its status nor its result.",
  routes: ["POST /v0/tasks/:task/outcome"],
  access: "operator",
  input: Fields({
    task: TaskReference,
    run: Uuid,
    verdict: Verdict,
    note: Type.Optional(Type.String()),
    expected_revision: ExpectedRevision,
  }),
  output: Type.Object({ ...Standing.properties, verdict: Verdict }),
  on: { task: taskSubject },
  prepare: ({ note }, { settings }) => note !== undefined && assertText("note", note, settings),
  async decide({ input, subject: { task } }, scope) {
    const { verdict, note = null } = input;
    assertRevision(task, input.expected_revision);
    const run = startedRun(await resolveRun(input, scope));
    if (run.ending === null) throw refuse("TASK_RUNNING", `Run ${run.id} has not ended.`);
    return {
      events: [TaskJudged.of({ ...named(task), runId: run.id, verdict, note })],
      answer: async () => ({ ...(await standingOf(scope.world, task.id)), verdict }),
    };
  },
});
