import type { Output } from "../client/operations.ts";
import { details, indent, lines, time } from "../render.ts";

type Standing = Output<"task.cancel">;
type Shown = Output<"task.show">;
type Run = NonNullable<Shown["latest_run"]>;

export const standingText = ({ id, status, revision }: Standing) =>
  `Task ${id}: ${status}, at revision ${revision}`;

export const section = (title: string, body: string | null | undefined) =>
  body && `\n${title}\n${indent(body)}`;

const pinsText = (pins: Run["artifacts"]) =>
  pins.map(({ artifact_id, sha256 }) => `${artifact_id}  sha256:${sha256}`).join("\n");

export const runText = (run: Run) =>
  lines(
    details(`Run ${run.run_id}`, {
      attempt: run.number,
      worker: run.worker_id,
      ending: `${run.ending ?? "still running"}${run.late ? ", and its output came late" : ""}`,
      result: run.disposition,
      verdict: run.verdict && [run.verdict.verdict, run.verdict.note].filter(Boolean).join(": "),
      "input tokens": run.usage?.input_tokens,
      "output tokens": run.usage?.output_tokens,
      "cost, USD": run.usage?.cost_usd,
      started: time(run.started_at),
      ended: run.ended_at && time(run.ended_at),
    }),
    section("Files", pinsText(run.artifacts)),
  );

export const askedText = (asked: Pick<Shown, "instructions" | "acceptance" | "inputs">) =>
  lines(
    section("Instructions", asked.instructions.trimEnd()),
    section("Acceptance", asked.acceptance.map((each) => `- ${each}`).join("\n")),
    section("Inputs", pinsText(asked.inputs)),
  );

export const briefText = (task: NonNullable<Output<"task.claim">["task"]>) =>
  lines(
    details(task.title, {
      id: task.id,
      status: task.status,
      revision: task.revision,
      mount: task.mount_id,
      parent: task.parent_id,
      from: task.source,
      "waiting on": task.waiting_on.join(", ") || null,
      "attempts left": task.runs > 0 ? task.attempts_left : null,
      run: task.run_id,
      "lease ends": task.lease_ends_at && time(task.lease_ends_at),
      created: time(task.created_at),
    }),
    askedText(task),
    ...task.messages.map(({ kind, text, from_person, account_id }) =>
      section(`The ${kind} from ${from_person ? "a person" : account_id}`, text.trimEnd()),
    ),
  );

export const filesText = (files: Shown["files"] = []) =>
  section(
    "Files",
    files
      .map(
        (file) =>
          `${file.artifact_id}  ${file.available ? `${file.title}, version ${file.version}` : "erased"}`,
      )
      .join("\n"),
  );

export const answeringText = ({ id, status }: Standing) =>
  status === "needs_you" && `\nTo answer: rip task input ${id} --text …`;

export const watchedText = ({ timed_out, result, ...task }: Output<"task.watch">) =>
  lines(
    standingText(task),
    timed_out && `It goes on. To wait again: rip task watch ${task.id}`,
    result?.text && `\n${result.text.trimEnd()}`,
    answeringText(task),
  );

export const restText = (next: number | null) => next !== null && `\nThere is more: --offset ${next}`;
