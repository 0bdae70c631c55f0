import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, type Group, type Result, text, toggle } from "../command.ts";
import { inlineText } from "../files.ts";
import { revisionFlag } from "../flags.ts";
import { scheduleNamed } from "../schedule/named.ts";
import { eitherStandingText, type ScheduleStanding } from "../schedule/render.ts";
import { inputFlags, inputsIn, textFlags, textIn } from "./flags.ts";
import { standingText } from "./render.ts";

const revised = { "expected-revision": revisionFlag("the task") };

type Steered = Promise<Result<Output<"task.cancel"> | ScheduleStanding>>;

const refine = command({
  summary: "Replace a task's instructions, or add to them.",
  example: "rip task refine <id> --file brief.md --expected-revision 1",
  args: ["task"],
  flags: {
    ...textFlags("The whole new instructions"),
    append: toggle("Add the text to the instructions instead."),
    ...inputFlags,
    ...revised,
  },
  async run({ args: { task }, flags, client }): Steered {
    const changes = {
      instructions: await textIn(flags, "text"),
      append: flags.append,
      inputs: await inputsIn(flags),
      expected_revision: flags["expected-revision"],
    };
    return (await scheduleNamed(client, task))
      ? client.call("schedule.refine", { id: task, ...changes })
      : client.call("task.refine", { task, ...changes });
  },
  text: eitherStandingText,
});

const input = command({
  summary: "Answer a worker's question, or add a note to a task.",
  example: "rip task input <id> --text 'Use last quarter.'",
  args: ["task"],
  flags: {
    ...textFlags("The answer or the note"),
    kind: choice(["answer", "note"], "An answer if the task needs one, unless given."),
    run: text("id", "Refuse unless this is the task's latest run."),
    ...inputFlags,
    ...revised,
  },
  run: async ({ args: { task }, flags, client }) =>
    client.call("task.input", {
      task,
      text: await textIn(flags, "text"),
      kind: flags.kind,
      run: flags.run,
      inputs: await inputsIn(flags),
      expected_revision: flags["expected-revision"],
    }),
  text: standingText,
});

const steering = (verb: "pause" | "resume" | "cancel" | "retry", summary: string) =>
  command({
    summary,
    example: `rip task ${verb} <id>`,
    args: ["task"],
    flags: revised,
    run: async ({ args: { task }, flags: { "expected-revision": expected_revision }, client }): Steered =>
      verb !== "retry" && (await scheduleNamed(client, task))
        ? client.call(`schedule.${verb}`, { id: task, expected_revision })
        : client.call(`task.${verb}`, { task, expected_revision }),
    text: eitherStandingText,
  });

const reopen = command({
  summary: "Have a finished task done again. Its results stay.",
  example: "rip task reopen <id> --note 'Shorter, please.'",
  args: ["task"],
  flags: { note: text("text", "What to change."), ...revised },
  run: async ({ args: { task }, flags, client }) =>
    client.call("task.reopen", {
      task,
      note: flags.note && (await inlineText(flags.note)),
      expected_revision: flags["expected-revision"],
    }),
  text: standingText,
});

const outcome = command({
  summary: "Record your verdict on a run of a task, as an operator.",
  example: "rip task outcome <id> --run <run> --verdict accepted",
  args: ["task"],
  flags: {
    verdict: choice(["accepted", "needs_changes", "rejected"], "What you make of the result."),
    run: text("id", "The run that you judge; the latest unless given."),
    note: text("text", "Why."),
    ...revised,
  },
  async run({ args: { task }, flags: { verdict, note, ...flags }, client }) {
    if (!verdict) throw refuse("USAGE", "--verdict is required: accepted, needs_changes or rejected.");
    const inPerson = { asOperator: true, inPerson: true };
    const run = flags.run ?? (await client.call("task.show", { task }, inPerson)).data.run_id;
    if (!run) throw refuse("NOT_CLAIMED", "No worker has claimed the task yet.");
    const judged = { task, run, verdict, note, expected_revision: flags["expected-revision"] };
    return client.call("task.outcome", judged, inPerson);
  },
  text: ({ id, verdict }) => `Recorded the verdict ${verdict} on task ${id}`,
});

export const steerCommands: Group = {
  refine,
  input,
  pause: steering("pause", "Hold a task back. A worker that has it is stopped."),
  resume: steering("resume", "Offer a paused task again."),
  cancel: steering("cancel", "Call a task off. A worker that has it is stopped."),
  retry: steering("retry", "Offer a failed or cancelled task again."),
  reopen,
  outcome,
};
