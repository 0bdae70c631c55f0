import { command, type Group, toggle } from "../command.ts";
import { revisionFlag } from "../flags.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { clip, lines, listing } from "../render.ts";
import { detailFlags, detailsIn } from "../task/create.ts";
import { mountFlag, textFlags, textIn } from "../task/flags.ts";
import { timingFlags, timingIn } from "./flags.ts";
import { inZone, scheduleStandingText, scheduleText } from "./render.ts";

const revised = {
  "expected-revision": revisionFlag("the schedule"),
};

const list = command({
  summary: "List the schedules that have not ended, newest first. `rip task create --schedule` makes one.",
  example: "rip schedule list --mount research-desk",
  flags: {
    mount: mountFlag,
    "include-done": toggle("Also those that are finished or cancelled."),
    ...cursorFlags(25, 100),
  },
  run: ({ flags: { "include-done": include_done, ...flags }, client }) =>
    client.call("schedule.list", { ...flags, include_done }),
  text: ({ schedules, next_cursor }) =>
    lines(
      listing(
        ["ID", "STATUS", "NEXT", "ZONE", "SCHEDULE", "TITLE"],
        schedules.map(({ id, status, next_dates: [next], time_zone, schedule, title }) => [
          id,
          status,
          next ? inZone(next, time_zone) : "-",
          time_zone,
          clip(schedule, 40),
          clip(title, 40),
        ]),
        "No schedules.",
      ),
      moreText(next_cursor),
    ),
});

const show = command({
  summary: "Show a schedule's terms and its next dates.",
  example: "rip schedule show <id>",
  args: ["id"],
  run: ({ args, client }) => client.call("schedule.show", args),
  text: scheduleText,
});

const refine = command({
  summary: "Propose other terms for a schedule. What is not given stays.",
  example: "rip schedule refine <id> --schedule 'every Friday at 16:00'",
  args: ["id"],
  flags: {
    ...timingFlags,
    ...textFlags("The whole new instructions"),
    append: toggle("Add the text to the instructions instead."),
    ...detailFlags,
    ...revised,
  },
  run: async ({ args, flags, client }) =>
    client.call("schedule.refine", {
      ...args,
      schedule: flags.schedule,
      ...(await timingIn(flags)),
      instructions: (flags.text ?? flags.file) === undefined ? undefined : await textIn(flags, "text"),
      append: flags.append,
      ...(await detailsIn(flags)),
      expected_revision: flags["expected-revision"],
    }),
  text: scheduleStandingText,
});

const steering = (verb: "pause" | "resume" | "cancel", summary: string) =>
  command({
    summary,
    example: `rip schedule ${verb} <id>`,
    args: ["id"],
    flags: revised,
    run: ({ args, flags, client }) =>
      client.call(`schedule.${verb}`, { ...args, expected_revision: flags["expected-revision"] }),
    text: scheduleStandingText,
  });

export const schedule: Group = {
  list,
  show,
  refine,
  pause: steering("pause", "Keep a schedule from firing."),
  resume: steering("resume", "Let a paused schedule fire again, from its next date."),
  cancel: steering("cancel", "End a schedule for good. The tasks that it has made go on."),
};
