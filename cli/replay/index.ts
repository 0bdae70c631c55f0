import { worthTelling } from "../../domain/run/telling.ts";
import { plural } from "../../domain/text.ts";
import type { Output } from "../client/operations.ts";
import { command, integer, text } from "../command.ts";
import { cursorFlag, moreText } from "../paging.ts";
import { clip, indent, lines, time } from "../render.ts";
import { outcome, runNamed, whose } from "../run/read.ts";

type Step = Output<"replay">["steps"][number];
type Change = Step["changes"][number];

const shown = (value: unknown) => clip(JSON.stringify(Object(value).clipped ?? value), 100);

function changeText({ kind, id, change, fields }: Change): string {
  const heading = `${change} ${kind} ${id}`;
  if (!fields) return `${heading} (gone, or not yours to see)`;
  const told = worthTelling(change, fields).map(({ field, before, after }) =>
    change === "changed"
      ? `${field}: ${shown(before)} → ${shown(after)}`
      : `${field}: ${shown(after ?? before)}`,
  );
  return told.length === 0 && change === "changed" ? "" : lines(heading, ...told.map((line) => indent(line)));
}

function stepText({ position, occurred_at, command: name, error, events, changes, ...step }: Step): string {
  const who =
    step.actor === "cli" || step.actor === "mcp"
      ? (step.account_alias ?? step.account_id)
      : `the ${step.actor}`;
  const heading = `#${position}  ${time(occurred_at)}  ${who}`;
  if (error) return `${heading} tried ${name}, and was refused: ${error}`;
  const types = new Set(events.map(({ type, erased }) => (erased ? `${type} (content erased)` : type)));
  const more = step.omitted_events > 0 && `and ${plural(step.omitted_events, "more event")}`;
  const body = lines([...types].join(", ") || "Nothing changed.", ...changes.map(changeText), more);
  return `${heading} ran ${name}\n${indent(body, "    ")}`;
}

export const replay = command({
  summary: "Show each command of a run in order, with what it changed. Nothing is run again.",
  example: 'rip replay --run "$TOKENRIP_RUN_ID" --pretty',
  flags: {
    run: text("id", "The run, with those opened inside it; TOKENRIP_RUN_ID unless given."),
    limit: integer("n", "How many steps; 50 unless given, and 200 at most."),
    cursor: cursorFlag,
  },
  run: ({ flags, client }) => client.call("replay", { ...flags, run: runNamed(flags.run) }),
  text: ({ run, steps, next_cursor }) =>
    [
      `Run ${run.run_id}${run.label ? ` (${run.label})` : ""} by ${whose(run)}: ${outcome(run)}`,
      ...steps.map(stepText),
      moreText(next_cursor),
    ]
      .filter(Boolean)
      .join("\n\n"),
});
