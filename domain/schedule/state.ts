import { entity } from "../entity.ts";
import * as events from "./events.ts";

export const STATUSES = ["proposed", "unconfirmed", "active", "paused", "finished", "cancelled"] as const;
export type Status = (typeof STATUSES)[number];

export const ENDED: Status[] = ["finished", "cancelled"];

/** It holds no text. What it is to do, and when, are the `Terms` in the proposals that it names. */
export interface Schedule {
  id: string;
  mountId: string;
  requesterId: string;
  /** One that is `proposed` is shown as `unconfirmed` once its proposal has closed. */
  status: Exclude<Status, "unconfirmed">;
  /** Rises with each refinement. */
  revision: number;
  /** Its latest proposal. */
  proposalId: string;
  /** The proposal whose terms are in force. */
  confirmedId: string | null;
  /** Set exactly while it is active. */
  nextAt: string | null;
  /** The last date that it fired or skipped. No date up to this one comes again, whatever the clock says. */
  lastAt: string | null;
  /** Why that date was skipped, if it was. */
  skipped: (typeof events.SKIP_REASONS)[number] | null;
  lastTaskId: string | null;
  fired: number;
  createdAt: string;
}

const dueAt = (nextAt: string | null): Partial<Schedule> => ({
  status: nextAt ? "active" : "finished",
  nextAt,
});

export const Schedule = entity<Schedule>("schedule", {
  owner: (schedule) => schedule.requesterId,
  evolve: (on) => [
    on.create(events.ScheduleCreated, "scheduleId", ({ mountId, requesterId, proposalId }, origin) => ({
      mountId,
      requesterId,
      status: "proposed",
      revision: 1,
      proposalId,
      confirmedId: null,
      nextAt: null,
      lastAt: null,
      skipped: null,
      lastTaskId: null,
      fired: 0,
      createdAt: origin.occurredAt,
    })),
    on.change(events.ScheduleRefined, "scheduleId", ({ revision }, { proposalId }) => ({
      revision: revision + 1,
      proposalId,
    })),
    on.change(events.ScheduleConfirmed, "scheduleId", ({ status, proposalId }, { nextAt }) => ({
      confirmedId: proposalId,
      ...(status === "paused" ? {} : dueAt(nextAt)),
    })),
    on.change(events.ScheduleFired, "scheduleId", ({ fired }, data) => ({
      ...dueAt(data.nextAt),
      lastAt: data.dueAt,
      skipped: null,
      lastTaskId: data.taskId,
      fired: fired + 1,
    })),
    on.change(events.ScheduleSkipped, "scheduleId", (_schedule, data) => ({
      ...dueAt(data.nextAt),
      lastAt: data.dueAt,
      skipped: data.reason,
    })),
    on.change(events.SchedulePaused, "scheduleId", () => ({ status: "paused", nextAt: null })),
    on.change(events.ScheduleResumed, "scheduleId", (_schedule, { nextAt }) => dueAt(nextAt)),
    on.change(events.ScheduleCancelled, "scheduleId", () => ({ status: "cancelled", nextAt: null })),
  ],
});

/** The time after which its next date lies. The clock may have been set back since its last. */
export const horizonOf = ({ lastAt }: Schedule, now: string) =>
  lastAt !== null && lastAt > now ? lastAt : now;
