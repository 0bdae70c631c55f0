import sql, { raw, type Sql } from "sql-template-tag";
import Type from "typebox";
import type { Cursor } from "../../domain/inbox/clear.ts";
import type { SubjectType } from "../../domain/inbox/events.ts";
import { Count, Time } from "../../domain/schema.ts";
import { andIf, type World } from "../scope.ts";
import { isUnread } from "./tables.ts";

/** Which of an account's unread entries to show. */
export interface Selection {
  /** From `accountIn`. */
  account: Sql;
  since?: string;
  teamId?: string;
  limit: number;
}

/** What every entry has, whether it is a thread's or an artifact's. */
export const entryProperties = {
  resurfaced: Type.Boolean({ description: "It was cleared, and has had more since." }),
  through: Type.Integer({
    description: "Give it to `inbox.clear`, so that what arrives later stays unread.",
  }),
  position: Count,
  updated_at: Time,
};

export const entryFields = sql`
  coalesce(cleared, 0) > 0 as resurfaced, arrived as through, inbox.position, arrived_at as updated_at`;

export const unreadCount = sql`arrived - coalesce(cleared, 0)`;

/** A subquery hides a value from the planner, which would otherwise plan every read of a large store afresh. */
export const accountIn = (accountId: string) => sql`(select ${accountId}::text)`;

/** Ends a query on `inbox`. It asks for one entry past the limit, which tells whether the page is capped. */
export const newestUnread = (type: SubjectType, { account, since, limit }: Selection) => sql`
  where inbox.account_id = ${account} and subject_type = ${raw(`'${type}'`)} and ${isUnread}
    ${andIf(since, sql`arrived_at >= (select ${since}::timestamptz)`)}
  order by arrived_at desc, inbox.position desc
  limit (select ${limit + 1}::integer)`;

export const cursorsOf = (world: World, accountId: string, subjectIds: string[]) =>
  world.query<Cursor>(sql`
    select account_id as "accountId", subject_type as "subjectType", subject_id as "subjectId", arrived,
      coalesce(cleared, 0) as cleared, coalesce(cleared_before, 0) as "clearedBefore"
    from inbox
    where subject_id = any(${subjectIds}) and account_id = ${accountId}`);
