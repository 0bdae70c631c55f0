import { Proposal } from "../../domain/approval/state.ts";
import type { MountedSchedule } from "../../domain/schedule/guards.ts";
import { Schedule } from "../../domain/schedule/state.ts";
import { termsOf } from "../../domain/schedule/terms.ts";
import { Reference } from "../../domain/schema.ts";
import { findMount } from "../mount/subject.ts";
import { referred, type World } from "../scope.ts";
import type { Subject } from "../subject.ts";
import { maySee } from "../task/subject.ts";

export const ScheduleReference = Reference("A schedule's id.");

/** Checks nobody's rights. */
export async function findSchedule(world: World, id: string): Promise<MountedSchedule | undefined> {
  const schedule = await world.get(Schedule, id);
  const mount = schedule && (await findMount(world, schedule.mountId));
  return mount && { schedule, mount };
}

/** Whoever would see its tasks sees it. */
export const scheduleSubject: Subject<MountedSchedule> = {
  kind: "schedule",
  async find(id, scope) {
    const found = await findSchedule(scope.world, id);
    const asked = found && { mount: found.mount, requesterId: found.schedule.requesterId };
    return asked && (await maySee(asked, scope)) ? found : undefined;
  },
  id: ({ schedule }) => schedule.id,
};

/** Those that are in force, or before any are, those that were last proposed. */
export const presentTerms = async ({ confirmedId, proposalId }: Schedule, world: World) =>
  termsOf(await referred(world, Proposal, confirmedId ?? proposalId));
