import type { Report } from "../../domain/scenario/report.ts";
import { columns, indent, lines } from "../render.ts";

type Outcome = Pick<Report, "status" | "task_id" | "question" | "proposals" | "checks"> & {
  name: string;
  report: string;
};

const checkCells = ({ check, ok, expected, actual }: Report["checks"][number]) => [
  ok ? "ok" : "FAILED",
  check,
  JSON.stringify(expected),
  ok ? "" : `but was ${actual}`,
];

export const outcomeText = ({ name, report, status, task_id, question, proposals, checks }: Outcome) =>
  lines(
    `${name}: ${status}`,
    checks.length > 0 && indent(columns(checks.map(checkCells))),
    question !== null && `${indent(question.trimEnd())}\nTo answer: rip task input ${task_id} --text …`,
    ...proposals.map((id) => `For an operator: rip approval decide ${id}`),
    checks.length > 0 ? `The report is in ${report}.` : `To go on: rip test resume ${report}`,
  );
