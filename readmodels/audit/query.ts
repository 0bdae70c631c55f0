import sql, { join, type Sql } from "sql-template-tag";
import { inLogOrder, ofAccountOrAll, type Range, rangeOf } from "../newest.ts";
import { andIf, type Db } from "../scope.ts";
import { type Attempt, attempts, operatorTag, ownerTag } from "./tables.ts";

export interface AttemptFilter {
  run?: string;
  accountId?: string;
  subject?: string;
  result?: Attempt["result"];
  after?: number;
  before?: string;
  limit: number;
}

/** Whose attempts can be seen: everybody's, or those of some accounts and perhaps of an operator. */
export interface Viewer {
  admin: boolean;
  accountIds: string[];
  operatorId?: string;
}

/** The newest attempts that match and that `viewer` may see. Each way in follows an index in log order. */
export function findAttempts(db: Db, filter: AttemptFilter, viewer: Viewer): Promise<Attempt[]> {
  const { run, accountId, subject, result, after, before, limit } = filter;
  const conditions = sql`${visibleTo(viewer)}
    ${andIf(accountId, sql`account_id = ${accountId}`)}
    ${andIf(subject, sql`subjects -> ${subject}::text is not null`)}
    ${andIf(result, sql`result = ${result}`)}
    ${andIf(after, sql`position > ${after}`)}
    ${andIf(before, sql`position < ${before}`)}`;
  const newest = ({ where, newestFirst }: Range, source = sql`attempts`) => sql`(
    select ${attempts.fields} from ${source} where ${where} and ${conditions}
    order by ${newestFirst}
    limit ${limit})`;
  const tagged = (tag: string | Sql) =>
    newest(inLogOrder(sql`tag = ${tag}`), sql`attempt_tags join attempts using (position)`);

  const sources = () => {
    if (run) {
      return [
        sql`select found.* from ${family(run)}, lateral ${newest(rangeOf("run_id", sql`family.id`))} as found`,
      ];
    }
    if (subject) return [tagged(subject)];
    if (viewer.admin) return [newest(ofAccountOrAll(accountId))];
    const forEach = (values: string[], source: Sql) =>
      sql`select found.* from unnest(${values}::text[]) as given (value), lateral ${source} as found`;
    const tags = [
      ...viewer.accountIds.map(ownerTag),
      ...(viewer.operatorId ? [operatorTag(viewer.operatorId)] : []),
    ];
    return [
      forEach(viewer.accountIds, newest(rangeOf("account_id", sql`given.value`))),
      forEach(tags, tagged(sql`given.value`)),
    ];
  };
  return db.query(sql`
    select distinct on (position) * from (${join(sources(), " union all ")}) as attempt
    order by position desc
    limit ${limit}`);
}

/** An account's own attempts, the applied ones on what it owns, and an operator's own. */
function visibleTo({ admin, accountIds, operatorId }: Viewer): Sql {
  if (admin) return sql`true`;
  return sql`(account_id = any(${accountIds}) or operator_id = ${operatorId ?? null} or exists (
    select from attempt_tags as owned
    where owned.tag = any(${accountIds.map(ownerTag)}) and owned.position = attempts.position))`;
}

/** A run with every run that was opened inside it. */
export const family = (run: string | Sql) => sql`(
  with recursive family (id) as (
    select ${run}::uuid
    union all
    select runs.id from runs join family on runs.parent_id = family.id
  ) select id from family) as family`;
