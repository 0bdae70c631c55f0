import sql from "sql-template-tag";
import Type from "typebox";
import { Fields, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { family } from "../audit/query.ts";
import { read } from "../operation.ts";
import { pageCursor } from "../paging.ts";
import { seenRunSubject, supervisesRun } from "../run/subject.ts";
import { RunView, runView } from "../run/view.ts";
import { resolve } from "../subject.ts";
import { stepsOf } from "./steps.ts";
import { Step } from "./view.ts";

export const replayRead = read({
  name: "replay",
  summary: "Show each command of a run in order, with its events and what it changed. Nothing is run again.",
  routes: ["GET /v0/runs/:run/replay"],
  access: "signed-in",
  input: Fields({ run: Uuid, limit: PageSize(50, 200), cursor: Type.Optional(Type.String()) }),
  output: Type.Object({ run: RunView, steps: Type.Array(Step), next_cursor: Nullable(Type.String()) }),
  async handle({ limit = 50, cursor, ...input }, scope) {
    const { world, history, caller } = scope;
    const run = await resolve(seenRunSubject, input.run, scope);
    const found = await world.query<{ position: number }>(sql`
      select position from ${family(run.id)}, lateral (
        select position from attempts
        where run_id = family.id and position > ${pageCursor(cursor) ?? 0}
        order by position
        limit ${limit + 1}
      ) as found
      order by position
      limit ${limit + 1}`);
    const commits = await history.commits(found.slice(0, limit).map(({ position }) => position));
    // An operator sees what the run's account would. An admin who does not supervise it sees only the outline.
    const accountId = (await supervisesRun(scope, run)) ? run.accountId : caller.accountId;
    const steps = await stepsOf(commits, { ...scope, caller: { ...caller, accountId, admin: false } });
    return {
      run: await runView(run, world),
      steps,
      next_cursor: found.length > steps.length ? `${steps.at(-1)?.position}` : null,
    };
  },
});
