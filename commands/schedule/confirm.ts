import type { Proposal } from "../../domain/approval/state.ts";
import { enforce } from "../../domain/guard.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { nextAfter } from "../../domain/schedule/calendar.ts";
import { ScheduleConfirmed } from "../../domain/schedule/events.ts";
import { hasNotEnded } from "../../domain/schedule/guards.ts";
import { horizonOf, Schedule } from "../../domain/schedule/state.ts";
import { requestOf, timingOf } from "../../domain/schedule/terms.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";

/** Dates that passed while the proposal waited do not fire. */
export async function confirm(proposal: Proposal, mount: HeldMount, scope: Scope) {
  const request = requestOf(proposal);
  const schedule = await referred(scope.world, Schedule, request.schedule_id);
  enforce([hasNotEnded], { schedule, mount }, scope);
  const nextAt = nextAfter(timingOf(request), horizonOf(schedule, scope.now));
  return { events: [ScheduleConfirmed.of({ scheduleId: schedule.id, nextAt })] };
}
