import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, text } from "../command.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { clip, details, indent, lines, listing, time } from "../render.ts";

type Run = Output<"run.list">["runs"][number];

export function runNamed(id = process.env.TOKENRIP_RUN_ID): string {
  if (!id) throw refuse("USAGE", "Give the run's id, or set TOKENRIP_RUN_ID.");
  return id;
}

export const whose = ({ operator, account_alias, account_id }: Run) =>
  [operator, account_alias ?? account_id].filter(Boolean).join(" as ");

export function outcome({ status, signal, exit_code, reason }: Run): string {
  const how = reason ?? signal ?? (exit_code ? `exit ${exit_code}` : null);
  return how ? `${status} (${how})` : status;
}

export const list = command({
  summary: "List the runs that were opened, newest first.",
  example: "rip run list --status open",
  flags: {
    account: text("account", "Only this account's runs."),
    parent: text("id", "Only those opened directly inside this run."),
    status: choice(["open", "ended", "succeeded", "failed", "cancelled"], "Only those with this status."),
    ...cursorFlags(50, 1000),
  },
  run: ({ flags, client }) => client.call("run.list", flags),
  text: ({ runs, next_cursor }) =>
    lines(
      listing(
        ["RUN", "STARTED", "ACCOUNT", "STATUS", "LABEL"],
        runs.map((run) => [run.run_id, time(run.started_at), whose(run), clip(outcome(run), 40), run.label]),
        "No runs.",
      ),
      moreText(next_cursor),
    ),
});

export const show = command({
  summary: "Show how a run ended, and count its commands. Any write's run_id will do.",
  example: 'rip run show "$TOKENRIP_RUN_ID"',
  args: ["id?"],
  run: ({ args, client }) => client.call("run.show", { run: runNamed(args.id) }),
  text: ({ commands, ...run }) =>
    lines(
      details(`Run ${run.run_id}`, {
        label: run.label,
        account: whose(run),
        inside: run.parent_run_id,
        status: outcome(run),
        started: time(run.started_at),
        ended: run.ended_at && time(run.ended_at),
      }),
      `\n${indent(
        listing(
          ["COMMAND", "APPLIED", "REFUSED"],
          commands.map((each) => [each.command, each.applied, each.refused]),
          "No commands.",
        ),
      )}`,
    ),
});
