import Type, { type Static } from "typebox";
import { PROPOSAL_STATUSES, Proposal, statusOf } from "../../domain/approval/state.ts";
import { datesFrom, nextAfter } from "../../domain/schedule/calendar.ts";
import { SKIP_REASONS } from "../../domain/schedule/events.ts";
import { Schedule, STATUSES } from "../../domain/schedule/state.ts";
import { datesShown, Terms, timingOf } from "../../domain/schedule/terms.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { referred, type Scope } from "../scope.ts";
import { presentTerms } from "./subject.ts";

/** What a write answers. It holds no text, so a kept answer has nothing to erase. */
export const ScheduleStanding = Type.Object({
  id: Uuid,
  mount_id: Uuid,
  status: Type.Enum(STATUSES),
  revision: Count,
  proposal_id: Uuid,
  proposal_status: Type.Enum(PROPOSAL_STATUSES),
  cron: Type.String(),
  time_zone: Type.String(),
  next_dates: Type.Array(Time, { description: "When it fires, or would if it were confirmed now." }),
});

async function scheduleStanding(
  schedule: Schedule,
  terms: Terms,
  { world, now }: Scope,
  dates = datesShown(terms),
): Promise<Static<typeof ScheduleStanding>> {
  const proposalStatus = statusOf(await referred(world, Proposal, schedule.proposalId), now);
  const lapsed = schedule.status === "proposed" && proposalStatus !== "pending";
  const status = lapsed ? "unconfirmed" : schedule.status;
  const timing = timingOf(terms);
  return {
    id: schedule.id,
    mount_id: schedule.mountId,
    status,
    revision: schedule.revision,
    proposal_id: schedule.proposalId,
    proposal_status: proposalStatus,
    cron: terms.cron,
    time_zone: terms.time_zone,
    next_dates: datesFrom(timing, status === "proposed" ? nextAfter(timing, now) : schedule.nextAt, dates),
  };
}

/** An answer that shows the schedule as the command has left it. */
export const showingSchedule = (id: string, scope: Scope) => async () => {
  const schedule = await referred(scope.world, Schedule, id);
  return scheduleStanding(schedule, await presentTerms(schedule, scope.world), scope);
};

export const ScheduleHeading = Type.Object({
  ...ScheduleStanding.properties,
  title: Terms.properties.title,
  schedule: Terms.properties.schedule,
  requester_id: Type.String(),
  fired: Count,
  last_date: Nullable(Time),
  last_skipped: Nullable(Type.Enum(SKIP_REASONS, { description: "Why the last date made no task." })),
  last_task_id: Nullable(Uuid),
  created_at: Time,
});

export const scheduleHeading = async (
  schedule: Schedule,
  terms: Terms,
  scope: Scope,
  dates?: number,
): Promise<Static<typeof ScheduleHeading>> => ({
  ...(await scheduleStanding(schedule, terms, scope, dates)),
  title: terms.title,
  schedule: terms.schedule,
  requester_id: schedule.requesterId,
  fired: schedule.fired,
  last_date: schedule.lastAt,
  last_skipped: schedule.skipped,
  last_task_id: schedule.lastTaskId,
  created_at: schedule.createdAt,
});

export const ScheduleView = Type.Object({ ...ScheduleHeading.properties, ...Terms.properties });
