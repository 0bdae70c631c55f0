import sql, { join } from "sql-template-tag";
import Type from "typebox";
import { RUN_STATUSES, type Run } from "../../domain/run/state.ts";
import { Count, Fields, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { AccountReference, accountSubject } from "../account/subject.ts";
import { family } from "../audit/query.ts";
import { viewerOf } from "../audit/reads.ts";
import { ofAccountOrAll, type Range, rangeOf } from "../newest.ts";
import { read } from "../operation.ts";
import { cutPage, pageCursor } from "../paging.ts";
import { andIf, type Db } from "../scope.ts";
import { resolve } from "../subject.ts";
import { seenRunSubject } from "./subject.ts";
import { runs } from "./tables.ts";
import { RunView, runView } from "./view.ts";

const list = read({
  name: "run.list",
  summary: "List the runs that were opened, newest first. An operator sees those of their accounts.",
  routes: ["GET /v0/runs"],
  access: "signed-in",
  input: Fields({
    account: Type.Optional(AccountReference),
    parent: Type.Optional(Uuid),
    status: Type.Optional(Type.Enum(RUN_STATUSES)),
    limit: PageSize(50, 1000),
    cursor: Type.Optional(Type.String()),
  }),
  output: Type.Object({ runs: Type.Array(RunView), next_cursor: Nullable(Type.String()) }),
  async handle({ account, parent, status, limit = 50, cursor }, scope) {
    const accountId = account && (await resolve(accountSubject, account, scope)).id;
    const before = pageCursor(cursor);
    const newest = ({ where, newestFirst }: Range) => sql`(
      select ${runs.fields} from runs
      where ${where} ${andIf(accountId, sql`account_id = ${accountId}`)}
        ${andIf(parent, sql`parent_id = ${parent}`)}
        ${andIf(status, sql`status = ${status}`)}
        ${andIf(before, sql`position < ${before}`)}
      order by ${newestFirst}
      limit ${limit + 1})`;
    const { admin, accountIds, operatorId = null } = await viewerOf(scope);
    const sources = admin
      ? [newest(ofAccountOrAll(accountId))]
      : [
          newest(rangeOf("operator_id", sql`${operatorId}::uuid`)),
          sql`select found.* from unnest(${accountIds}::text[]) as given (id),
            lateral ${newest(rangeOf("account_id", sql`given.id`))} as found`,
        ];
    const found = await scope.world.query<Run>(sql`
      select * from (${join(sources, " union ")}) as run order by position desc limit ${limit + 1}`);
    const { page, next_cursor } = cutPage(found, limit, ({ position }) => position);
    return { runs: await Promise.all(page.map((run) => runView(run, scope.world))), next_cursor };
  },
});

export const Tally = Type.Object({ command: Type.String(), applied: Count, refused: Count });

/** The commands of a run and of the runs inside it. */
export const tallyOf = (runId: string, db: Db) =>
  db.query<Type.Static<typeof Tally>>(sql`
    select command, count(*) filter (where error is null) as applied,
      coalesce(sum(count) filter (where error is not null), 0) as refused
    from ${family(runId)}, lateral (select * from attempts where run_id = family.id offset 0) as attempt
    group by command
    order by min(position)`);

const show = read({
  name: "run.show",
  summary: "Show how a run ended, and count its commands with those of the runs inside it.",
  routes: ["GET /v0/runs/:run"],
  access: "signed-in",
  input: Fields({ run: Uuid }),
  output: Type.Object({ ...RunView.properties, commands: Type.Array(Tally) }),
  async handle(input, scope) {
    const run = await resolve(seenRunSubject, input.run, scope);
    const commands = await tallyOf(run.id, scope.world);
    return { ...(await runView(run, scope.world)), commands };
  },
});

export const runReads = [list, show];
