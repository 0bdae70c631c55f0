// What `rip test` loads, and no other command does.
import type { Static, TSchema } from "typebox";
import { Refusal, type RefusalFields, refuse } from "../domain/errors.ts";
import { assertStorable } from "../domain/json.ts";
import { misfits, sentence } from "../domain/problems.ts";
import { Report } from "../domain/scenario/report.ts";
import { assertSensible, Scenario } from "../domain/scenario/scenario.ts";

export { contains, judge } from "../domain/scenario/judge.ts";

const DEEPEST = 64;

const reader =
  <Schema extends TSchema>(what: string, schema: Schema, scenarioOf: (value: Static<Schema>) => Scenario) =>
  (value: unknown, path: string): Static<Schema> => {
    const refused = (why: string, details: RefusalFields["details"]) =>
      refuse("INVALID_SCENARIO", `${path} is not a ${what}: ${why}`, { details });
    const details = misfits(schema, value);
    if (details.length > 0) throw refused(details.map(sentence).join(" "), details);
    const fitting = value as Static<Schema>;
    try {
      assertStorable(fitting, DEEPEST);
      assertSensible(scenarioOf(fitting));
    } catch (error) {
      throw error instanceof Refusal ? refused(error.message, error.fields.details) : error;
    }
    return fitting;
  };

export const asScenario = reader("scenario", Scenario, (scenario) => scenario);

export const asReport = reader("report of `rip test`", Report, ({ scenario }) => scenario);
