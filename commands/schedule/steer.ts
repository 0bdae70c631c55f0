import type { NewEvent } from "../../domain/event.ts";
import type { Guard } from "../../domain/guard.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { nextAfter } from "../../domain/schedule/calendar.ts";
import { ScheduleCancelled, SchedulePaused, ScheduleResumed } from "../../domain/schedule/events.ts";
import { hasNotEnded, isConfirmed, type MountedSchedule } from "../../domain/schedule/guards.ts";
import { ENDED, horizonOf, type Schedule } from "../../domain/schedule/state.ts";
import { timingOf } from "../../domain/schedule/terms.ts";
import { Fields } from "../../domain/schema.ts";
import { presentTerms, ScheduleReference, scheduleSubject } from "../../readmodels/schedule/subject.ts";
import { ScheduleStanding, showingSchedule } from "../../readmodels/schedule/view.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { withdrawal } from "./terms.ts";

interface Steering {
  summary: string;
  guards?: Guard<MountedSchedule>[];
  explains?: string[];
  events(schedule: Schedule, scope: Scope): Promise<NewEvent[]>;
}

const steering = <const Verb extends string>(verb: Verb, { events, ...described }: Steering) =>
  write({
    ...described,
    name: `schedule.${verb}`,
    routes: [`POST /v0/schedules/:id/${verb}`],
    access: "signed-in",
    input: Fields({ id: ScheduleReference, expected_revision: ExpectedRevision }),
    output: ScheduleStanding,
    on: { id: scheduleSubject },
    async decide({ input, subject: { schedule } }, scope) {
      assertRevision(schedule, input.expected_revision);
      return { events: await events(schedule, scope), answer: showingSchedule(schedule.id, scope) };
    },
  });

export const pause = steering("pause", {
  summary: "Keep a schedule from firing. The tasks that it has made go on.",
  guards: [hasNotEnded, isConfirmed],
  events: async ({ id, status }) => (status === "paused" ? [] : [SchedulePaused.of({ scheduleId: id })]),
});

export const resume = steering("resume", {
  summary: "Let a paused schedule fire again, from its next date. Those that passed meanwhile do not fire.",
  guards: [hasNotEnded, isConfirmed],
  explains: ["schedule"],
  async events(schedule, { world, now }) {
    if (schedule.status !== "paused") return [];
    const nextAt = nextAfter(timingOf(await presentTerms(schedule, world)), horizonOf(schedule, now));
    return [ScheduleResumed.of({ scheduleId: schedule.id, nextAt })];
  },
});

export async function cancellation(schedule: Schedule, scope: Scope): Promise<NewEvent[]> {
  if (ENDED.includes(schedule.status)) return [];
  const { events } = await withdrawal(schedule, "The schedule was cancelled.", scope);
  return [...events, ScheduleCancelled.of({ scheduleId: schedule.id })];
}

export const cancel = steering("cancel", {
  summary: "End a schedule for good. The tasks that it has made go on.",
  events: cancellation,
});
