import Type from "typebox";
import { mountBreakerIsClosed } from "../../domain/breaker/guards.ts";
import { invalid } from "../../domain/errors.ts";
import { hasItsAgent } from "../../domain/mount/rights.ts";
import { RunStarted } from "../../domain/run/events.ts";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { TaskClaimed } from "../../domain/task/events.ts";
import { type Claimable, isReady, mayWork } from "../../domain/task/guards.ts";
import { SHORTEST_LEASE_SECONDS, USUAL_LEASE_SECONDS } from "../../domain/task/kinds.ts";
import { Brief, Task } from "../../domain/task/state.ts";
import { ConversationBrief, conversationBrief } from "../../readmodels/conversation/turns.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import { referred } from "../../readmodels/scope.ts";
import type { Subject } from "../../readmodels/subject.ts";
import { queueTopics } from "../../readmodels/task/queue.ts";
import { askedMountSubject, TaskReference, taskSubject } from "../../readmodels/task/subject.ts";
import { BriefedTask, briefedTask } from "../../readmodels/task/view.ts";
import { TimedOut, Wait } from "../../readmodels/waiting.ts";
import { write } from "../operation.ts";
import { firstInQueue, named } from "./queue.ts";

const claimable: Record<"mount" | "task", Subject<Claimable>> = {
  mount: askedMountSubject,
  task: taskSubject,
};

export const claim = write({
  name: "task.claim",
  summary: "Take a mount's next ready task, or one that you name, under a lease. The claim opens a run.",
  routes: ["POST /v0/tasks/:task/claim", "POST /v0/task-claims"],
  access: "account",
  input: Fields({
    mount: Type.Optional(MountReference),
    task: Type.Optional(TaskReference),
    lease: Type.Optional(
      Type.Integer({
        minimum: SHORTEST_LEASE_SECONDS,
        maximum: 86_400,
        description: `Seconds for which the claim holds without a heartbeat; ${USUAL_LEASE_SECONDS} unless given.`,
      }),
    ),
    wait: Wait,
  }),
  output: Type.Object({
    task: Nullable(
      Type.Object({ ...BriefedTask.properties, conversation: Type.Optional(ConversationBrief) }),
    ),
    run_id: Nullable(Uuid),
    mount_id: Uuid,
    timed_out: TimedOut,
  }),
  on: claimable,
  guards: [mayWork, hasItsAgent, mountBreakerIsClosed, ...isReady],
  explains: ["task"],
  opensRun: true,
  prepare({ mount, task }) {
    if ((mount === undefined) === (task === undefined))
      throw invalid("mount", "or else `task` must be given");
  },
  async decide({ input, subject }, { world, caller, mint, settings, runId: parentId }) {
    if (!subject) throw new Error("A claim names neither a mount nor a task");
    const { id: mount_id } = subject.mount;
    const task = subject.task ?? (await firstInQueue(mount_id, world));
    if (!task || task.ticket === null) {
      return {
        events: [],
        idle: { seconds: input.wait ?? 0, topics: queueTopics(mount_id) },
        answer: () => ({
          task: null,
          run_id: null,
          mount_id,
          timed_out: input.wait === undefined ? undefined : true,
        }),
      };
    }
    const conversation = await conversationBrief(task, { world, settings });
    const runId = mint.id();
    const claimed = TaskClaimed.of({
      ...named(task),
      ticket: task.ticket,
      runId,
      workerId: caller.accountId,
      number: task.runCount + 1,
      revision: task.revision,
      leaseSeconds: input.lease ?? USUAL_LEASE_SECONDS,
      inTurn: !subject.task,
    });
    return {
      opens: runId,
      events: [
        RunStarted.of({
          runId,
          accountId: caller.accountId,
          parentId,
          mountId: mount_id,
          label: `Task ${task.id}`,
        }),
        claimed,
      ],
      answer: async () => ({
        task: {
          ...briefedTask(await referred(world, Task, task.id), await referred(world, Brief, task.id)),
          conversation,
        },
        run_id: runId,
        mount_id,
      }),
    };
  },
});
