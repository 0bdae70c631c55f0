import Type, { type Static } from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, isUuid, Nullable, Uuid } from "../../domain/schema.ts";
import { STATUSES } from "../../domain/task/kinds.ts";
import { Brief } from "../../domain/task/state.ts";
import { read } from "../operation.ts";
import { referred, type Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { resolveRun } from "../task/subject.ts";
import { BriefedTask, briefedTask, ResultView, resultView } from "../task/view.ts";
import { waitFor } from "../waiting.ts";
import { exposedMountSubject } from "./subject.ts";

const LONGEST_WAIT_SECONDS = 3600;

const Progress = Type.Object({ ...BriefedTask.properties, result: Nullable(ResultView) });
export type Progress = Static<typeof Progress>;

async function progressOf(input: { mount: string; task: string }, scope: Scope): Promise<Progress> {
  await resolve(exposedMountSubject, input.mount, scope);
  const found = isUuid(input.task) && (await resolveRun({ task: input.task }, scope));
  if (!found || found.mount.id !== input.mount) throw refuse("NOT_FOUND", "This agent has no such task.");
  const { task, run } = found;
  const brief = await referred(scope.world, Brief, task.id);
  return { ...briefedTask(task, brief), result: run ? resultView(run) : null };
}

/** A step of the A2A door, and so not in the catalog. Given a status that was `seen`, it waits for another. */
export const progress = read({
  name: "a2a.progress",
  summary: "Show a task of an exposed mount, with its brief and its latest result as of one moment.",
  routes: [],
  access: "account",
  input: Fields({ mount: Uuid, task: Type.String(), seen: Type.Optional(Type.Enum(STATUSES)) }),
  output: Progress,
  async handle({ seen, ...named }, scope) {
    const { result } = await waitFor(scope, {
      seconds: LONGEST_WAIT_SECONDS,
      topics: [`task:${named.task}`, `mount:${named.mount}`],
      look: (now) => progressOf(named, now),
      ready: ({ status }) => status !== seen,
    });
    return result;
  },
});
