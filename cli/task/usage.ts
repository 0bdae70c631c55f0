import type { Output } from "../client/operations.ts";
import { command, text } from "../command.ts";
import { size } from "../file/size.ts";
import { listing } from "../render.ts";
import { mountFlag } from "./flags.ts";

const cells = (sums: Output<"usage">["total"]) => [
  sums.tasks,
  sums.runs,
  sums.effects,
  size(sums.stored_bytes),
  sums.input_tokens,
  sums.output_tokens,
  sums.cost_usd.toFixed(4),
];

export const usage = command({
  summary: "Sum the tasks, runs, effects, storage, tokens and cost of your mounts, by day.",
  example: "rip usage --since 7d",
  flags: { mount: mountFlag, since: text("time", "An ISO time, a date or a duration; 30d unless given.") },
  run: ({ flags, client }) => client.call("usage", flags),
  text: ({ days, total }) =>
    listing(
      ["DAY", "MOUNT", "TASKS", "RUNS", "EFFECTS", "STORED", "TOKENS IN", "TOKENS OUT", "USD"],
      days.length > 0
        ? [...days.map((day) => [day.day, day.mount, ...cells(day)]), ["Total", "", ...cells(total)]]
        : [],
      "Nothing was used.",
    ),
});
