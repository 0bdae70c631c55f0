import Type from "typebox";
import { invalid } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { hasItsAgent } from "../../domain/mount/rights.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Fields, Line, Uuid } from "../../domain/schema.ts";
import { QueueOpened, TaskAwaited, TaskCreated } from "../../domain/task/events.ts";
import { type Pin, USUAL_ATTEMPTS } from "../../domain/task/kinds.ts";
import { Queue } from "../../domain/task/queue.ts";
import type { Task } from "../../domain/task/state.ts";
import { assertText, titleOf } from "../../domain/task/text.ts";
import { oneLine } from "../../domain/text.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import { resolve } from "../../readmodels/subject.ts";
import { pin, Refs } from "../../readmodels/task/pins.ts";
import { askedMountSubject, taskSubject } from "../../readmodels/task/subject.ts";
import { Standing, standingOf } from "../../readmodels/task/view.ts";
import { type Deciding, write } from "../operation.ts";
import { offer } from "./queue.ts";

/** Each of them is released in the commit that completes the task. */
const MOST_DEPENDENTS = 1000;

export interface Wanted {
  requesterId: string;
  instructions: string;
  title?: string;
  acceptance?: string[];
  inputs?: Pin[];
  parentId?: string;
  after?: Task[];
  /** What made it, as `kind:id`, where nobody asked directly. */
  source?: string;
  maxAttempts?: number;
}

/** The events that create a task and queue it, at most one to a decision. It checks nobody's rights. */
export async function newTask(
  mount: Mount,
  wanted: Wanted,
  { world, mint }: Pick<Deciding, "world" | "mint">,
): Promise<{ taskId: string; events: NewEvent[] }> {
  const { requesterId, instructions, acceptance = [], inputs = [], after = [] } = wanted;
  const { id: mountId, ownerId } = mount;
  const taskId = mint.id();
  const waitingOn = after.filter(({ status }) => status !== "done").map(({ id }) => id);
  const created = TaskCreated.of({
    taskId,
    mountId,
    requesterId,
    parentId: wanted.parentId ?? null,
    source: wanted.source ?? null,
    afterIds: after.map(({ id }) => id),
    waitingOn,
    maxAttempts: wanted.maxAttempts ?? USUAL_ATTEMPTS,
    title: wanted.title ?? titleOf(instructions),
    instructions,
    acceptance,
    inputs,
  });
  const events = [
    ...((await world.get(Queue, mountId)) ? [] : [QueueOpened.of({ mountId, ownerId })]),
    created,
    ...waitingOn.map((id) => TaskAwaited.of({ taskId: id, byId: taskId })),
    ...(await offer({ id: taskId, mountId, waitingOn }, world)),
  ];
  return { taskId, events };
}

export const BriefFields = {
  instructions: Type.String(),
  title: Type.Optional(Line(200)),
  acceptance: Type.Optional(Type.Array(Line(2000), { maxItems: 50 })),
  inputs: Type.Optional(Refs),
  max_attempts: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: 100,
      description: `How often it is offered; ${USUAL_ATTEMPTS} unless given.`,
    }),
  ),
};

export const create = write({
  name: "task.create",
  summary: "Hand work to a mount. It waits in the mount's queue until a worker claims it.",
  routes: ["POST /v0/tasks"],
  access: "account",
  input: Fields({
    mount: MountReference,
    ...BriefFields,
    parent: Type.Optional(Uuid),
    after: Type.Optional(
      Type.Array(Uuid, { maxItems: 100, uniqueItems: true, description: "Tasks that must be done first." }),
    ),
  }),
  output: Standing,
  on: { mount: askedMountSubject },
  guards: [hasItsAgent],
  prepare: ({ instructions }, { settings }) => assertText("instructions", instructions, settings),
  async decide({ input, subject: { mount } }, scope) {
    const after = [];
    for (const id of input.after ?? []) {
      const { task } = await resolve(taskSubject, id, scope);
      if (task.awaitedBy.length >= MOST_DEPENDENTS)
        throw invalid(
          "after",
          `names a task that has reached the limit of ${MOST_DEPENDENTS} that wait on it`,
        );
      after.push(task);
    }
    const wanted = {
      requesterId: scope.caller.accountId,
      instructions: input.instructions,
      title: input.title && oneLine("title", input.title),
      acceptance: input.acceptance,
      inputs: await pin(input.inputs ?? [], scope),
      parentId: input.parent && (await resolve(taskSubject, input.parent, scope)).task.id,
      after,
      maxAttempts: input.max_attempts,
    };
    const { taskId, events } = await newTask(mount, wanted, scope);
    return { events, answer: () => standingOf(scope.world, taskId) };
  },
});
