import { unchecked } from "../client/operations.ts";
import { type FlagValues, text } from "../command.ts";
import { readJson } from "../files.ts";

export const timingFlags = {
  schedule: text("when", "Such as 'daily at 07:30', 'on the 1st of every month', 'last day', or cron."),
  "time-zone": text("zone", "The schedule's, such as Europe/Berlin. A new one has UTC unless given."),
  "responsibility-file": text("path", "The schedule's JSON {ongoing, ends_at, skip_if_busy}."),
};

export async function timingIn(flags: FlagValues<typeof timingFlags>) {
  const file = flags["responsibility-file"];
  return {
    time_zone: flags["time-zone"],
    responsibility: unchecked(file === undefined ? undefined : await readJson(file)),
  };
}
