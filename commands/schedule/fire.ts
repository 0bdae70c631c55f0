import sql from "sql-template-tag";
import Type from "typebox";
import { Account } from "../../domain/account/state.ts";
import { latestUpTo, localTime, nextAfter } from "../../domain/schedule/calendar.ts";
import {
  ScheduleConfirmed,
  ScheduleFired,
  ScheduleResumed,
  ScheduleSkipped,
} from "../../domain/schedule/events.ts";
import type { MountedSchedule } from "../../domain/schedule/guards.ts";
import type { Schedule } from "../../domain/schedule/state.ts";
import { type Terms, timingOf } from "../../domain/schedule/terms.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { FINISHED } from "../../domain/task/kinds.ts";
import { Task } from "../../domain/task/state.ts";
import { later } from "../../domain/time.ts";
import { findSchedule, presentTerms } from "../../readmodels/schedule/subject.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { mayAsk } from "../../readmodels/task/subject.ts";
import { type Chore, whileDue } from "../chore.ts";
import { type Deciding, write } from "../operation.ts";
import { newTask } from "../task/create.ts";
import { withdrawal } from "./terms.ts";

const AT_ONCE = 20;

/** A timer does not follow a clock that is set forward, so the chore looks again this often. */
const LONGEST_WAIT_MS = 60_000;

/** A schedule makes no task that its requester could not make at that moment. */
async function hindrance(
  { schedule, mount }: MountedSchedule,
  { responsibility }: Terms,
  scope: Scope,
): Promise<Schedule["skipped"]> {
  const { requesterId, lastTaskId } = schedule;
  if (mount.detachedAt !== null) return "mount_detached";
  if (!(await mayAsk(mount, requesterId, scope))) return "access_lost";
  if ((await referred(scope.world, Account, requesterId)).breaker) return "breaker_open";
  const before = responsibility.skip_if_busy && lastTaskId && (await scope.world.get(Task, lastTaskId));
  return before && !FINISHED.includes(before.status) ? "busy" : null;
}

/** The task and the step to the next date are one commit, so no restart and no other node fires a date again. */
async function occurrence(found: MountedSchedule, due: string, scope: Deciding) {
  const { schedule, mount } = found;
  const terms = await presentTerms(schedule, scope.world);
  const timing = timingOf(terms);
  const dueAt = latestUpTo(timing, due, scope.now);
  const reason = await hindrance(found, terms, scope);
  const nextAt = terms.responsibility.ongoing || reason ? nextAfter(timing, dueAt) : null;
  const step = { scheduleId: schedule.id, dueAt, nextAt };
  const closing = nextAt ? [] : (await withdrawal(schedule, "The schedule has finished.", scope)).events;
  if (reason) return [ScheduleSkipped.of({ ...step, reason }), ...closing];

  const wanted = {
    requesterId: schedule.requesterId,
    source: `schedule:${schedule.id}`,
    title: `${terms.title} (${localTime(dueAt, terms.time_zone)})`,
    instructions: terms.instructions,
    acceptance: terms.acceptance,
    inputs: terms.inputs,
    maxAttempts: terms.max_attempts,
  };
  const { taskId, events } = await newTask(mount, wanted, scope);
  return [ScheduleFired.of({ ...step, taskId }), ...events, ...closing];
}

const fire = write({
  name: "schedule.fire",
  summary: "Make the task of a schedule's latest date, if that has come.",
  routes: [],
  access: "admin",
  input: Fields({ id: Uuid }),
  output: Type.Null(),
  async decide({ input: { id } }, scope) {
    const found = await findSchedule(scope.world, id);
    const due = found?.schedule.nextAt;
    return { events: due && due <= scope.now ? await occurrence(found, due, scope) : [], answer: () => null };
  },
});

export const fireSchedules: Chore = {
  name: "fire-schedules",
  wokenBy: [ScheduleConfirmed, ScheduleResumed],
  async run({ world, now, perform }, signal) {
    const next = await whileDue(now, signal, {
      soonest: () =>
        world.query<{ id: string; dueAt: string }>(sql`
          select id, next_at as "dueAt" from schedules where next_at is not null order by next_at limit ${AT_ONCE}`),
      act: ({ id }) => perform(fire, { id }),
    });
    return next && [next, later(now, LONGEST_WAIT_MS)].sort()[0];
  },
};
