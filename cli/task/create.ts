import { refuse } from "../../domain/errors.ts";
import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { waitUpTo } from "../client/wait.ts";
import { command, type FlagValues, integer, list, type Result, text } from "../command.ts";
import { required } from "../parse.ts";
import { timingFlags, timingIn } from "../schedule/flags.ts";
import { eitherStandingText, type ScheduleStanding } from "../schedule/render.ts";
import { gathered, inputFlags, inputsIn, mountFlag, textIn, waitFlag } from "./flags.ts";
import { watchedText } from "./render.ts";

export const detailFlags = {
  title: text("text", "The first line of the instructions, unless given."),
  ...inputFlags,
  acceptance: list("criterion", "Something that the result must satisfy."),
  "acceptance-file": text("path", "A JSON array of such criteria."),
  "max-attempts": integer("n", "How often it is offered if its workers die; 3 unless given."),
};

export const detailsIn = async (flags: FlagValues<typeof detailFlags>) => ({
  title: flags.title,
  inputs: await inputsIn(flags),
  acceptance: await gathered(flags.acceptance, flags["acceptance-file"]),
  max_attempts: flags["max-attempts"],
});

const briefFlags = {
  mount: mountFlag,
  instructions: text("text", "What to do, or - for standard input."),
  "instructions-file": text("path", "A file that says what to do."),
  ...detailFlags,
};

const briefIn = async (flags: FlagValues<typeof briefFlags>) => ({
  mount: required(flags.mount, "mount"),
  instructions: await textIn(flags, "instructions", "instructions-file"),
  ...(await detailsIn(flags)),
});

export const watchTask = (client: Client, task: string, seconds: number) =>
  waitUpTo(seconds, (wait) => client.call("task.watch", { task, wait }, { waitSeconds: wait }));

export const create = command({
  summary: "Hand work to a mount, now or on a schedule.",
  example: "rip task create --mount research-desk --instructions-file brief.md --wait 120",
  flags: {
    ...briefFlags,
    parent: text("task", "The task that this one is a part of."),
    after: list("task", "A task that must be done first."),
    wait: waitFlag("Wait this long for it to finish or need you. It goes on regardless."),
    ...timingFlags,
  },
  async run({
    flags,
    client,
  }): Promise<Result<Output<"task.create"> | Output<"task.watch"> | ScheduleStanding>> {
    const { parent, after, wait, schedule } = flags;
    if (schedule !== undefined) {
      if ((parent ?? after ?? wait) !== undefined)
        throw refuse("USAGE", "--schedule does not go with --parent, --after or --wait.");
      return client.call("schedule.create", {
        ...(await briefIn(flags)),
        schedule,
        ...(await timingIn(flags)),
      });
    }
    if ((flags["time-zone"] ?? flags["responsibility-file"]) !== undefined)
      throw refuse("USAGE", "--time-zone and --responsibility-file need --schedule.");
    const created = await client.call("task.create", { ...(await briefIn(flags)), parent, after });
    if (wait === undefined) return created;
    // Whatever ends the wait, the id has been told.
    console.error(`Task ${created.data.id}`);
    const { data, position } = await watchTask(client, created.data.id, wait);
    return { ...created, position, data };
  },
  text: (data) => ("result" in data ? watchedText(data) : eitherStandingText(data)),
});
