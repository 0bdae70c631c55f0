import { refuse } from "../../domain/errors.ts";
import { waitUpTo } from "../client/wait.ts";
import { command, type Flag, type FlagValues, type Group, integer, list, text, toggle } from "../command.ts";
import { required } from "../parse.ts";
import { time } from "../render.ts";
import { probeFlags, probeOf } from "../tool/index.ts";
import { mountFlag, textIn, waitFlag } from "./flags.ts";
import { briefText, standingText } from "./render.ts";

export const leaseFlag = integer("seconds", "How long a claim holds without a heartbeat; 60 unless given.");

export const sessionFlags = {
  command: text("name", "Follow this command's playbook."),
  capabilities: probeFlags.capabilities,
};

const dollars: Flag<number> = {
  help: "What the run has cost so far.",
  value: "usd",
  read([given = ""], name) {
    if (/^\d{1,7}(\.\d+)?$/.test(given)) return Number(given);
    throw refuse("USAGE", `--${name} takes an amount such as 0.042, not ${JSON.stringify(given)}.`);
  },
};

const runFlag = text("id", "The run that the claim opened. Under `rip worker`, the program's own.");

const reportFlags = {
  run: runFlag,
  "input-tokens": integer("n", "How many tokens the run has read so far."),
  "output-tokens": integer("n", "How many it has written."),
  "cost-usd": dollars,
};

/** A worker's program need name neither its task nor its run. */
export function claimOf(given: string | undefined, run: string | undefined) {
  const { TOKENRIP_TASK_ID: own, TOKENRIP_TASK_RUN_ID: ownRun } = process.env;
  const task = given ?? own;
  if (!task) throw refuse("USAGE", "Name the task.");
  return { task, run: run ?? (task === own ? ownRun : undefined) };
}

function reportOf(task: string | undefined, flags: FlagValues<typeof reportFlags>) {
  const usage = {
    input_tokens: flags["input-tokens"],
    output_tokens: flags["output-tokens"],
    cost_usd: flags["cost-usd"],
  };
  const reported = Object.values(usage).some((each) => each !== undefined);
  return { ...claimOf(task, flags.run), usage: reported ? usage : undefined };
}

const saying = (what: string, help: string) => ({
  [what]: text("text", `${help}, or - for standard input.`),
  [`${what}-file`]: text("path", "A file that holds it."),
});

const claim = command({
  summary: "Take a mount's next ready task, or the one that you name, under a lease.",
  example: "rip task claim --mount research-desk --wait 300",
  args: ["task?"],
  flags: {
    mount: mountFlag,
    lease: leaseFlag,
    wait: waitFlag("If no task is ready, wait this long for one."),
  },
  run({ args: { task }, flags, client }) {
    const wanted = { task, mount: task ? flags.mount : required(flags.mount, "mount"), lease: flags.lease };
    return flags.wait === undefined
      ? client.call("task.claim", wanted)
      : waitUpTo(flags.wait, (wait) => client.call("task.claim", { ...wanted, wait }, { waitSeconds: wait }));
  },
  text: ({ task }) => (task ? briefText(task) : "No task is ready."),
});

const load = command({
  summary: "Start the agent session of a claim, and print the mount's brain, context and memory as JSON.",
  example: "rip task load <id> --run <run> | jq -r .data.sessionToken",
  args: ["task?"],
  flags: { run: runFlag, ...sessionFlags },
  run: async ({ args, flags, client }) =>
    client.call("task.load", {
      ...claimOf(args.task, flags.run),
      command: flags.command,
      capabilities: (await probeOf(flags)).capabilities,
    }),
});

const heartbeat = command({
  summary: "Renew the lease on a task that you claimed.",
  example: "rip task heartbeat <id> --run <run> --cost-usd 0.12",
  args: ["task?"],
  flags: reportFlags,
  run: ({ args, flags, client }) => client.call("task.heartbeat", reportOf(args.task, flags)),
  text: ({ lease_ends_at, revision }) =>
    `The lease holds until ${time(lease_ends_at ?? "")}. The brief is at revision ${revision}.`,
});

const ask = command({
  summary: "End your run of a task with a question for whoever asked.",
  example: "rip task ask <id> --run <run> --question 'Which quarter?'",
  args: ["task?"],
  flags: { ...saying("question", "The question"), ...reportFlags },
  run: async ({ args, flags, client }) =>
    client.call("task.ask", {
      ...reportOf(args.task, flags),
      question: await textIn(flags, "question", "question-file"),
    }),
  text: standingText,
});

const complete = command({
  summary: "Hand in the result of a task that you claimed.",
  example: "rip task complete <id> --run <run> --result-file answer.md --artifact chart",
  args: ["task?"],
  flags: {
    ...saying("result", "The result"),
    artifact: list("artifact", "A file to hand in with it, pinned to its current version."),
    partial: toggle("It does only part of what was asked."),
    revision: integer("n", "The revision of the brief that it answers, if you have read a later one."),
    ...reportFlags,
  },
  run: async ({ args, flags, client }) =>
    client.call("task.complete", {
      ...reportOf(args.task, flags),
      result:
        "result" in flags || "result-file" in flags
          ? await textIn(flags, "result", "result-file")
          : undefined,
      artifacts: flags.artifact,
      partial: flags.partial,
      revision: flags.revision,
    }),
  text: standingText,
});

const fail = command({
  summary: "Give up a task that you claimed.",
  example: "rip task fail <id> --run <run> --reason 'The site is down' --retry",
  args: ["task?"],
  flags: {
    ...saying("reason", "Why"),
    retry: toggle("Offer it again, if it has attempts left."),
    ...reportFlags,
  },
  run: async ({ args, flags, client }) =>
    client.call("task.fail", {
      ...reportOf(args.task, flags),
      reason: await textIn(flags, "reason", "reason-file"),
      retry: flags.retry,
    }),
  text: standingText,
});

export const workCommands: Group = { claim, load, heartbeat, ask, complete, fail };
