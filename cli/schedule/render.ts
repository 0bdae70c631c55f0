import type { Output } from "../client/operations.ts";
import { details, lines, time } from "../render.ts";
import { askedText, section, standingText } from "../task/render.ts";

export type ScheduleStanding = Output<"schedule.create">;

export const inZone = (date: string, timeZone: string) =>
  `${new Date(date).toLocaleDateString("en-US", { timeZone, weekday: "short" })} ${new Date(
    date,
  ).toLocaleString("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" })}`;

const outlook = ({ next_dates, time_zone, status, proposal_id, proposal_status }: ScheduleStanding) =>
  lines(
    section(`Next dates, in ${time_zone}`, next_dates.map((date) => inZone(date, time_zone)).join("\n")),
    proposal_status === "pending" &&
      `\n${status === "proposed" ? "Nothing fires" : "It keeps its present terms"} until an operator runs:\n  rip approval decide ${proposal_id} --expected-revision 1`,
    status === "unconfirmed" &&
      `\nIts proposal is ${proposal_status}. \`rip schedule refine\` makes another.`,
  );

export const scheduleStandingText = (schedule: ScheduleStanding) =>
  lines(`Schedule ${schedule.id}: ${schedule.status}, at revision ${schedule.revision}`, outlook(schedule));

export const scheduleText = ({ responsibility, ...schedule }: Output<"schedule.show">) =>
  lines(
    details(schedule.title, {
      id: schedule.id,
      status: schedule.status,
      revision: schedule.revision,
      mount: schedule.mount_id,
      schedule: `${schedule.schedule}${responsibility.ongoing ? "" : ", once"}`,
      ends: responsibility.ends_at && time(responsibility.ends_at),
      fired: schedule.fired,
      "last date": schedule.last_date && inZone(schedule.last_date, schedule.time_zone),
      "skipped for": schedule.last_skipped,
      "last task": schedule.last_task_id,
    }),
    askedText(schedule),
    outlook(schedule),
  );

/** For the commands of `rip task` that answer for a schedule too. */
export const eitherStandingText = (data: ScheduleStanding | Output<"task.cancel">) =>
  "cron" in data ? scheduleStandingText(data) : standingText(data);
