import type { Report } from "../../domain/scenario/report.ts";
import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { LARGEST_PAGE } from "../file/cat.ts";
import { watchTask } from "../task/create.ts";
import { LIVE } from "./target.ts";
import { opening, prepare, settle, stepping } from "./writes.ts";

const USUAL_WAIT_SECONDS = 120;

/** A worker that waits for a person's decision still holds its task, so watching that alone would not tell. */
const LOOK_SECONDS = 2;

type Stop = Partial<Report> & Pick<Report, "status">;

async function verdict(report: Report, watched: Output<"task.watch">, client: Client): Promise<Stop> {
  const { judge } = await import("../../src/scenario.ts");
  // Left to itself, `task.result` would fall back on an earlier run that had been completed.
  const named = { task: watched.id, run: watched.run_id ?? undefined, max_chars: LARGEST_PAGE };
  const { data: result } = await client.call("task.result", named, LIVE);
  const checks = judge(report, {
    disposition: result.status === "cancelled" ? "cancelled" : (result.run?.disposition ?? null),
    text: watched.result?.text ?? "",
    artifacts: result.run?.artifacts.length ?? 0,
  });
  return { status: checks.every(({ ok }) => ok) ? "passed" : "failed", checks, result };
}

/** Looks at the task once. It then prepares the step that is due, says why the test stops, or leaves it to look again. */
async function advance(
  report: Report,
  task: string,
  deadline: number,
  client: Client,
): Promise<Stop | undefined> {
  const { contains } = await import("../../src/scenario.ts");
  const { scenario, uploads, writes } = report;
  const overtaken = writes.at(-1)?.state === "refused";
  const step = overtaken ? undefined : scenario.steps?.[writes.length - uploads.length - 1];
  const atOnce = step !== undefined && step.kind !== "answer" && step.kind !== "reopen";
  const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
  const { data: now } = await watchTask(client, task, atOnce ? 0 : Math.min(left, LOOK_SECONDS));

  if (now.run_id) {
    const { data: evidence } = await client.call("task.evidence", { task }, LIVE);
    report.evidence = evidence;
    const proposals = evidence.awaiting_decision;
    if (proposals.length > 0) return { status: "needs-person-decision", proposals };
  }
  const question = now.status === "needs_you" ? (now.result?.text ?? "") : undefined;
  const finished = !now.timed_out && question === undefined;
  const due =
    step?.kind === "answer"
      ? question !== undefined && contains(question, step.questionContains ?? "")
      : atOnce || finished;
  if (step && due) return void prepare(report, stepping(step, now));
  if (question !== undefined) return { status: "needs-input", question };
  if (finished) return verdict(report, now, client);
  return left === 0 ? { status: "waiting" } : undefined;
}

/** Takes a test from wherever its report stands to its next stop. No write is sent that the report does not hold. */
export async function play(report: Report, save: () => void, client: Client): Promise<void> {
  const deadline = Date.now() + (report.scenario.waitSeconds ?? USUAL_WAIT_SECONDS) * 1000;
  Object.assign(report, { status: "interrupted", question: null, proposals: [] });
  while (report.status === "interrupted") {
    const last = report.writes.at(-1);
    if (last?.state === "prepared") await settle(report, last, client);
    else if (!report.task_id) prepare(report, await opening(report));
    else Object.assign(report, await advance(report, report.task_id, deadline, client));
    save();
  }
}
