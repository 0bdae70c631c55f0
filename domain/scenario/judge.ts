import type { Check, Report } from "./report.ts";

export interface Observed {
  disposition: string | null;
  text: string;
  artifacts: number;
}

/** An accent is the same however an editor has encoded it, and so is the end of a line. */
const canonical = (text: string) => text.normalize().replaceAll("\r\n", "\n");

export const contains = (text: string, part: string) => canonical(text).includes(canonical(part));

/** The same scenario and result always give the same checks. */
export function judge(
  { scenario, uploads, writes }: Report,
  { disposition, text, artifacts }: Observed,
): Check[] {
  const { steps = [], assertions = {} } = scenario;
  const { expectedDisposition = "ready", textContains = [], textExcludes = [], artifactMin } = assertions;
  const taken = writes.slice(uploads.length + 1).filter(({ state }) => state === "applied").length;
  const searched = (check: string, wanted: boolean) => (expected: string) => {
    const found = contains(text, expected);
    return { check, ok: found === wanted, expected, actual: found ? "present" : "absent" };
  };
  return [
    { check: "steps", ok: taken === steps.length, expected: steps.length, actual: taken },
    {
      check: "expectedDisposition",
      ok: disposition === expectedDisposition,
      expected: expectedDisposition,
      actual: disposition,
    },
    ...textContains.map(searched("textContains", true)),
    ...textExcludes.map(searched("textExcludes", false)),
    ...(artifactMin === undefined
      ? []
      : [{ check: "artifactMin", ok: artifacts >= artifactMin, expected: artifactMin, actual: artifacts }]),
  ];
}
