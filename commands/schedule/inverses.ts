import * as events from "../../domain/schedule/events.ts";
import { Schedule } from "../../domain/schedule/state.ts";
import { scheduleSubject } from "../../readmodels/schedule/subject.ts";
import { resolve } from "../../readmodels/subject.ts";
import { aspect, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";
import { cancellation } from "./steer.ts";

const standing = aspect("standing", {
  entity: Schedule,
  value: (schedule) => schedule !== undefined && schedule.status !== "cancelled",
  open: (id, scope) => resolve(scheduleSubject, id, scope),
  restore: async (_reversal, { schedule }, scope) =>
    schedule.status === "finished"
      ? { stays: "The schedule has already finished." }
      : { does: "Cancel the schedule", events: await cancellation(schedule, scope) },
});

export const scheduleInverses = inversesOf(events, {
  ScheduleCreated: ({ scheduleId }) => touch(standing, scheduleId),
  ScheduleRefined: none("Other terms need an operator. Use `rip clear-proposal` or `rip schedule refine`."),
  SchedulePaused: none("The schedule stays paused. Use `rip schedule resume`."),
  ScheduleResumed: none("The schedule stays resumed. Use `rip schedule pause`."),
  ScheduleCancelled: none("The schedule stays cancelled. Make another."),
  ScheduleConfirmed: BOOKKEEPING,
  ScheduleFired: BOOKKEEPING,
  ScheduleSkipped: BOOKKEEPING,
});
