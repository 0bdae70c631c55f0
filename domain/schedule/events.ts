import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time, Uuid } from "../schema.ts";

export const SKIP_REASONS = ["busy", "breaker_open", "access_lost", "mount_detached"] as const;

const Named = { scheduleId: Uuid };

/** Null, when no date is left. */
const Advanced = { ...Named, nextAt: Nullable(Time) };

export const ScheduleCreated = event("schedule.created", {
  structure: { ...Named, mountId: Uuid, requesterId: Type.String(), proposalId: Uuid },
});

export const ScheduleRefined = event("schedule.refined", { structure: { ...Named, proposalId: Uuid } });

export const ScheduleConfirmed = event("schedule.confirmed", { structure: Advanced });

export const ScheduleFired = event("schedule.fired", {
  structure: { ...Advanced, dueAt: Time, taskId: Uuid },
});

export const ScheduleSkipped = event("schedule.skipped", {
  structure: { ...Advanced, dueAt: Time, reason: Type.Enum(SKIP_REASONS) },
});

export const SchedulePaused = event("schedule.paused", { structure: Named });
export const ScheduleResumed = event("schedule.resumed", { structure: Advanced });
export const ScheduleCancelled = event("schedule.cancelled", { structure: Named });
