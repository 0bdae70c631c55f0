import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import type { Report } from "../../domain/scenario/report.ts";
import type { Client } from "../client/client.ts";
import { uniqueId } from "../client/journal.ts";
import { command, type Group, text } from "../command.ts";
import { writeConfigFile } from "../config/directory.ts";
import { measure } from "../file/send.ts";
import { readText } from "../files.ts";
import { STILL_WAITING } from "../output.ts";
import { required, wantsFlag } from "../parse.ts";
import { play } from "./play.ts";
import { outcomeText } from "./render.ts";
import { checkTarget } from "./target.ts";

const hasEnded = ({ status }: Report) => status === "passed" || status === "failed";

function assertFree(path: string): void {
  if (path === "-") throw refuse("USAGE", "A report is saved again at each step, so --output takes a file.");
  if (existsSync(path)) throw refuse("REPORT_EXISTS", `${path} is already there.`);
}

async function conduct(name: string, report: Report, path: string, client: Client) {
  const save = () => writeConfigFile(path, { ...report, updated_at: new Date().toISOString() });
  save();
  if (!hasEnded(report)) await play(report, save, client);
  const { status, task_id, question, proposals, checks } = report;
  // Only a test that has passed may look like one to a script.
  const waits = !hasEnded(report) && wantsFlag(process.argv, "--detailed-exit-codes");
  if (status !== "passed") process.exitCode = waits ? STILL_WAITING : 1;
  return success(name, {
    name: report.scenario.name,
    report: path,
    status,
    task_id,
    question,
    proposals,
    checks,
  });
}

const run = command({
  summary: "Give a mount the task of a scenario, take its steps, and check the result.",
  example: "rip test run scenario.json --output reports/check.json",
  args: ["scenario"],
  flags: { output: text("path", "Where to keep the report, from which the test can be resumed.") },
  async run({ args: { scenario: path }, flags, client }) {
    const output = required(flags.output, "output");
    const scenario = (await import("../../src/scenario.ts")).parseScenario(await readText(path), path);
    assertFree(output);
    const uploads = [];
    for (const file of (scenario.uploads ?? []).map((each) => resolve(dirname(path), each)))
      uploads.push({ path: file, sha256: (await measure(file)).sha256 });
    const now = new Date().toISOString();
    const report: Report = {
      report_version: 1,
      status: "interrupted",
      task_id: null,
      question: null,
      proposals: [],
      checks: [],
      scenario,
      key: scenario.idempotencyKey ?? uniqueId(),
      target: await checkTarget(scenario, client),
      uploads,
      writes: [],
      result: null,
      evidence: null,
      started_at: now,
      updated_at: now,
    };
    return conduct("test.run", report, output, client);
  },
  text: outcomeText,
});

const resume = command({
  summary: "Go on with a test from its report, with the same task and the same keys.",
  example: "rip test resume reports/check.json",
  args: ["report"],
  flags: { output: text("path", "Where to keep the report; the same file unless given.") },
  async run({ args: { report: path }, flags: { output = path }, client }) {
    const report = (await import("../../src/scenario.ts")).parseReport(await readText(path), path);
    if (output === "-" || resolve(output) !== resolve(path)) assertFree(output);
    // A name may have passed to another since.
    const { account_id: account, mount_id: mount } = report.target;
    await checkTarget({ ...report.scenario, account, mount }, client);
    return conduct("test.resume", report, output, client);
  },
  text: outcomeText,
});

export const test: Group = { run, resume };
