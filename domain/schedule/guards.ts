import type { Guard } from "../guard.ts";
import type { HeldMount } from "../mount/rights.ts";
import { ENDED, type Schedule } from "./state.ts";

export interface MountedSchedule {
  mount: HeldMount;
  schedule: Schedule;
}

export const hasNotEnded: Guard<MountedSchedule> = {
  code: "SCHEDULE_ENDED",
  holds: "The schedule has not ended.",
  blocks: ({ schedule: { status } }) => ENDED.includes(status) && `The schedule has ended as ${status}.`,
};

export const isConfirmed: Guard<MountedSchedule> = {
  code: "SCHEDULE_UNCONFIRMED",
  holds: "An operator has confirmed the schedule.",
  blocks: ({ schedule: { confirmedId, proposalId } }) =>
    confirmedId === null && `No operator has confirmed the schedule. Its proposal is ${proposalId}.`,
};
