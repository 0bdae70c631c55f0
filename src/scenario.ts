// What `rip test` loads, and no other command does.
import { parse } from "lossless-json";
import type { Static, TSchema } from "typebox";
import { invalid, Refusal, refuse } from "../domain/errors.ts";
import { assertStorable, isJsonObject, parseJson } from "../domain/json.ts";
import { misfits, sentence } from "../domain/problems.ts";
import { Report } from "../domain/scenario/report.ts";
import { assertSensible, Scenario } from "../domain/scenario/scenario.ts";

export { contains, judge } from "../domain/scenario/judge.ts";

const DEEPEST = 64;

/** JSON would keep the second alone, and the test could pass without the first. */
function onDuplicateKey({ key }: { key: string }): never {
  throw invalid(key, "is given twice");
}

interface Form<Schema extends TSchema> {
  name: string;
  schema: Schema;
  scenarioOf(value: Static<Schema>): Scenario;
  /** A field that tells the other kind of file, and what to do with one. */
  mistaken: { field: string; advice: string };
}

const reader =
  <Schema extends TSchema>({ name, schema, scenarioOf, mistaken }: Form<Schema>) =>
  (text: string, path: string): Static<Schema> => {
    const json = text.replace(/^\uFEFF/, "");
    const value = parseJson(json, path);
    if (isJsonObject(value) && mistaken.field in value)
      throw refuse("USAGE", `${path} is ${mistaken.advice}.`);
    try {
      const details = misfits(schema, value);
      if (details.length > 0) throw refuse("INVALID_FIELD", details.map(sentence).join(" "), { details });
      const fitting = value as Static<Schema>;
      assertStorable(fitting, DEEPEST);
      parse(json, null, { onDuplicateKey });
      assertSensible(scenarioOf(fitting));
      return fitting;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw refuse("INVALID_SCENARIO", `${path} is not a ${name}: ${error.message}`, error.fields);
    }
  };

export const parseScenario = reader({
  name: "scenario",
  schema: Scenario,
  scenarioOf: (scenario) => scenario,
  mistaken: { field: "report_version", advice: "a report, which is for `rip test resume`" },
});

export const parseReport = reader({
  name: "report",
  schema: Report,
  scenarioOf: ({ scenario }) => scenario,
  mistaken: { field: "instructions", advice: "a scenario, which is for `rip test run`" },
});
