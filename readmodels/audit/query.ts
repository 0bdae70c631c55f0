import sql, { join, type Sql } from "sql-template-tag";
import type { Caller } from "../../domain/caller.ts";
import { andIf, type Db } from "../scope.ts";
import { type Attempt, attempts, ownerTag } from "./tables.ts";

export interface AttemptFilter {
  run?: string;
  accountId?: string;
  subject?: string;
  result?: Attempt["result"];
  since?: string;
  before?: string;
  limit: number;
}

/** The newest attempts that match and that `viewer` may see. Each way in follows an index in log order. */
export function findAttempts(db: Db, filter: AttemptFilter, viewer: Caller): Promise<Attempt[]> {
  const { run, accountId, subject, result, since, before, limit } = filter;
  const conditions = sql`${visibleTo(viewer)}
    ${andIf(accountId, sql`account_id = ${accountId}`)}
    ${andIf(subject, sql`subjects -> ${subject}::text is not null`)}
    ${andIf(result, sql`result = ${result}`)}
    ${andIf(since, sql`occurred_at >= ${since}`)}
    ${andIf(before, sql`position < ${before}`)}`;
  const newest = (source: Sql) => sql`(
    select ${attempts.fields} from ${source} and ${conditions}
    order by position desc
    limit ${limit})`;
  const tagged = (tag: string) => newest(sql`attempt_tags join attempts using (position) where tag = ${tag}`);

  const sources = () => {
    if (run) {
      return [
        sql`select found.* from ${family(run)}, lateral ${newest(sql`attempts where run_id = family.id`)} as found`,
      ];
    }
    if (subject) return [tagged(subject)];
    if (viewer.admin || !viewer.accountId) return [newest(sql`attempts where true`)];
    return [newest(sql`attempts where account_id = ${viewer.accountId}`), tagged(ownerTag(viewer.accountId))];
  };
  return db.query(sql`
    select * from (${join(sources(), " union all ")}) as attempt
    order by position desc
    limit ${limit}`);
}

/** An account sees its own attempts, and the applied ones on what it owns. */
function visibleTo({ admin, accountId }: Caller): Sql {
  if (admin) return sql`true`;
  return sql`(account_id = ${accountId} or exists (
    select from attempt_tags as owned
    where owned.tag = ${ownerTag(accountId ?? "")} and owned.position = attempts.position))`;
}

/** A run with every run that was opened inside it. */
const family = (run: string) => sql`(
  with recursive family (id) as (
    select ${run}::uuid
    union all
    select runs.id from runs join family on runs.parent_id = family.id
  ) select id from family) as family`;
