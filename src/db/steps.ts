import sql, { empty, join, raw, type Sql } from "sql-template-tag";
import type { Transactor } from "./database.ts";

/** Changes that do not depend on each other, and so can be made by one statement. The first is made first. */
export type Step = Sql[];

export function asOne([main = empty, ...others]: Step): Sql {
  const named = others.map((other, index) => sql`${raw(`change${index}`)} as (${other})`);
  return named.length > 0 ? sql`with ${join(named, ", ")} ${main}` : main;
}

/** Runs steps in order, all or nothing. A single step costs a single round trip. */
export async function runSteps(db: Transactor, steps: Step[]): Promise<void> {
  const run = async (inside: Transactor) => {
    for (const step of steps) if (step.length > 0) await inside.query(asOne(step));
  };
  await (steps.length > 1 ? db.transaction(run) : run(db));
}

/** Makes `first` part of the first step, ahead of what is there. */
export const leadWith = (first: Step, [step = [], ...rest]: Step[]): Step[] => [[...first, ...step], ...rest];
