import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import type { Output } from "../client/operations.ts";
import { command, text, toggle } from "../command.ts";
import { clip, columns, indent, lines } from "../render.ts";

type Undo = Output<"undo">;

function section(title: string, total: number, rows: (string | undefined)[][]) {
  const more = total > rows.length && `and ${total - rows.length} more`;
  return total > 0 && `${title}\n${indent(lines(columns(rows), more))}`;
}

function heading({ undone_run_id: id, dry_run, counts: { changes, conflicts } }: Undo): string {
  if (changes === 0) return `Run ${id} has nothing that can be undone${conflicts > 0 ? " now" : ""}.`;
  return dry_run ? `Undoing run ${id} would make ${plural(changes, "change")}.` : `Undid run ${id}.`;
}

function undoText(undone: Undo): string {
  const { run_id, dry_run, changes, conflicts, irreversible, counts } = undone;
  return lines(
    heading(undone),
    section(
      dry_run ? "Would change" : "Changed",
      counts.changes,
      changes.map(({ kind, id, action, name }) => [`${kind} ${id}`, action, name && clip(name, 60)]),
    ),
    section(
      dry_run ? "In the way, unless you add --skip-conflicts" : "Skipped",
      counts.conflicts,
      conflicts.map(({ code, message }) => [code, message]),
    ),
    section(
      "Cannot be taken back",
      counts.irreversible,
      irreversible.map(({ position, command: name, reason }) => [`#${position}`, name, reason]),
    ),
    run_id && `To take this back: rip undo --run ${run_id} --reason …`,
  );
}

export const undo = command({
  summary: "Take back what a run and the runs inside it did, all or nothing.",
  example: "rip undo --run <id> --reason 'It filed the wrong leads' --dry-run",
  flags: {
    run: text("id", "The run, or the run_id of a single write."),
    reason: text("text", "Why. It is recorded with the undo."),
    "dry-run": toggle("Say what would change, and change nothing."),
    "skip-conflicts": toggle("Leave what another run has changed since, and undo the rest."),
  },
  run({ flags: { run, reason, "dry-run": dryRun, "skip-conflicts": skipConflicts }, client }) {
    if (!run) throw refuse("MISSING_OPTION", "Name the run with --run.");
    if (dryRun) return client.call("undo.preview", { run });
    if (!reason) throw refuse("MISSING_OPTION", "Say why with --reason.");
    return client.call("undo", { run, reason, skip_conflicts: skipConflicts });
  },
  text: undoText,
});
