import { success } from "../../domain/envelope.ts";
import { UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { command, type Group, text, toggle } from "../command.ts";
import { LARGEST_PAGE, pageFlags, pageText } from "../file/cat.ts";
import { fileNameOf, placedText, placeFlags, placing } from "../file/place.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { columns, details, indent, lines, listing, time } from "../render.ts";
import { restText, runText } from "./render.ts";

const runFlag = text("id", "One of its runs; the latest unless given.");

const versionFlag = text("id", "The version, where the task holds several.");

const paged = { run: runFlag, offset: pageFlags.offset, "max-chars": pageFlags["max-chars"] };

const result = command({
  summary: "Print a task's result.",
  example: "rip task result <id> --all",
  args: ["task"],
  flags: { ...paged, all: toggle("The whole text, and not a page of it.") },
  run: ({ args: { task }, flags: { run, offset, ...flags }, client }) =>
    client.call("task.result", {
      task,
      run,
      offset,
      max_chars: flags.all ? LARGEST_PAGE : flags["max-chars"],
    }),
  text: ({ status, run, text: page, next_offset }) =>
    page === null
      ? `The task is ${status}, and has no result.`
      : lines(
          run?.disposition !== "ready" &&
            `The run ended as ${run?.ending}${run?.disposition === "partial" ? ", in part" : ""}:`,
          page.trimEnd(),
          restText(next_offset),
        ),
});

const runs = command({
  summary: "List the runs in which workers tried a task.",
  example: "rip task runs <id> --limit 5",
  args: ["task"],
  flags: {
    ...cursorFlags(25),
  },
  run: ({ args, flags, client }) => client.call("task.runs", { ...args, ...flags }),
  text: ({ runs: found, next_cursor }) =>
    lines(
      listing(
        ["ATTEMPT", "RUN", "STARTED", "ENDING", "VERDICT"],
        found.map((run) => [
          run.number,
          run.run_id,
          time(run.started_at),
          run.ending ?? "running",
          run.verdict?.verdict,
        ]),
        "No worker has claimed the task yet.",
      ),
      moreText(next_cursor),
    ),
});

const run = command({
  summary: "Show one run of a task, with its output.",
  example: "rip task run <id> <run>",
  args: ["task", "run"],
  run: ({ args, client }) => client.call("task.run", args),
  text: (found) => lines(runText(found), found.text && `\n${found.text.trimEnd()}`),
});

const evidence = command({
  summary: "Show what a task's run really did, as the log has it.",
  example: "rip task evidence <id> --run <run>",
  args: ["task"],
  flags: { run: runFlag },
  run: ({ args, flags, client }) => client.call("task.evidence", { ...args, ...flags }),
  text: (found) =>
    lines(
      runText(found),
      found.brief_changed && "\nThe brief has been revised since.",
      "\nCommands",
      indent(
        columns(
          found.commands.map((each) => [each.command, `${each.applied} applied`, `${each.refused} refused`]),
        ),
      ),
      found.effects.length === 0 ? "\nNo effects." : "\nEffects",
      ...found.effects.map(({ id, kind, tool, status }) => `  ${id}  ${tool ?? kind}  ${status}`),
      ...found.awaiting_decision.map((id) => `Proposal ${id} is waiting for an operator.`),
    ),
});

const email = command({
  summary: "Read a mail that a task's run sent.",
  example: "rip task email <id> <effect> --offset 0",
  args: ["task", "email"],
  flags: paged,
  run: ({ args, flags: { "max-chars": max_chars, ...flags }, client }) =>
    client.call("task.email", { ...args, ...flags, max_chars }),
  text: ({ subject, to, cc, status, body, next_offset }) =>
    lines(
      details(subject, { to: to.join(", "), cc: cc.join(", ") || null, status }),
      `\n${body}`,
      restText(next_offset),
    ),
});

const readArtifact = command({
  summary: "Read the text in one of a task's inputs or outputs.",
  example: "rip task read-artifact <id> <artifact> --max-chars 24000",
  args: ["task", "artifact"],
  flags: { version: versionFlag, ...pageFlags },
  run: ({ args, flags: { "max-chars": maxChars, "source-version": sourceVersion, ...flags }, client }) =>
    client.call("task.read-artifact", { ...args, ...flags, maxChars, sourceVersion }),
  text: pageText,
});

const download = command({
  summary: "Save one of a task's inputs or outputs to a file, checked against its SHA-256.",
  example: "rip task download <id> <artifact> --output result.pdf",
  args: ["task", "artifact"],
  flags: { version: versionFlag, ...placeFlags },
  async run({ args, flags, client }) {
    const place = placing(flags);
    const {
      data: file,
      position,
      offline,
    } = await client.call("task.file", { ...args, version: flags.version });
    const mimeType = file.mime_type ?? UNKNOWN_MEDIA_TYPE;
    const data = await place({
      name: await fileNameOf(file.title ?? args.artifact, mimeType),
      mimeType,
      sha256: file.sha256,
      sizeBytes: file.size_bytes ?? undefined,
      open: () => client.call("task.cat", { ...args, version: file.version_id }),
    });
    return { ...success("task.download", data, { position }), offline };
  },
  text: placedText,
});

export const resultCommands: Group = {
  result,
  runs,
  run,
  evidence,
  "read-artifact": readArtifact,
  download,
  email,
};
