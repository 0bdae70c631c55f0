import sql from "sql-template-tag";
import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import type { Pin } from "../../domain/task/kinds.ts";
import { Brief } from "../../domain/task/state.ts";
import { downloadOf } from "../file/download.ts";
import { Paging, TextPage, textPage } from "../file/text-page.ts";
import { Bytes, read } from "../operation.ts";
import { referred, type Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { FileView, fileView, pinned } from "./pins.ts";
import { TaskReference, taskSubject } from "./subject.ts";

const Named = {
  task: TaskReference,
  artifact: Uuid,
  version: Type.Optional(Type.With(Uuid, { description: "Needed only where the task holds several." })),
};

type Named = Type.Static<Type.TObject<typeof Named>>;

/** A task opens its outputs, newest first, and its inputs, at the pinned versions and no others. */
async function pinOf({ artifact, version, ...input }: Named, scope: Scope): Promise<Pin> {
  const { task } = await resolve(taskSubject, input.task, scope);
  const runs = await scope.world.query<{ artifacts: Pin[] }>(
    sql`select artifacts from task_runs where task_id = ${task.id} order by number desc`,
  );
  const { inputs } = await referred(scope.world, Brief, task.id);
  const found = [...runs.flatMap((run) => run.artifacts), ...inputs].find(
    (each) => each.artifact_id === artifact && each.version_id === (version ?? each.version_id),
  );
  if (!found) throw refuse("NOT_FOUND", `The task has no such file as ${artifact}.`);
  return found;
}

async function opened(named: Named, scope: Scope) {
  const found = await pinned(await pinOf(named, scope), scope.world);
  if (!found) throw refuse("NOT_FOUND", `The task's version of ${named.artifact} has been erased.`);
  return found;
}

export const file = read({
  name: "task.file",
  summary: "Describe one of a task's inputs or outputs.",
  routes: ["GET /v0/tasks/:task/files/:artifact"],
  access: "signed-in",
  input: Fields(Named),
  output: FileView,
  handle: async (input, scope) => fileView(await pinOf(input, scope), scope.world),
});

export const readArtifact = read({
  name: "task.read-artifact",
  summary: "Read a page of the text in one of a task's inputs or outputs, even if it is a PDF or DOCX.",
  routes: ["GET /v0/tasks/:task/files/:artifact/text"],
  access: "signed-in",
  input: Fields({ ...Named, ...Paging }),
  output: TextPage,
  handle: async (input, scope) =>
    textPage((await opened(input, scope)).version, { ...input, extract: true }, scope),
});

export const download = read({
  name: "task.cat",
  summary: "Answer the bytes of one of a task's inputs or outputs.",
  routes: ["GET /v0/tasks/:task/files/:artifact/content"],
  access: "signed-in",
  input: Fields(Named),
  output: Bytes,
  async handle(input, scope) {
    const { artifact, version } = await opened(input, scope);
    return downloadOf(artifact, version, scope.blobs);
  },
});
