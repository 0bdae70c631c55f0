import sql from "sql-template-tag";
import type { SubjectType } from "../../domain/inbox/events.ts";
import { isUnread } from "../inbox/tables.ts";
import type { Db } from "../scope.ts";

export const INBOX_NOTICE = "inbox.updated";

export interface Arrivals {
  webhookId: string;
  announced: number;
  /** The newest first. */
  entries: { type: SubjectType; id: string; position: number }[];
}

/**
 * What is unread and has not been announced, for each webhook that has no such notice on its way, which is how a
 * burst becomes one notice. The time only narrows the search of the index, and allows for clocks that differ.
 * Asked for in any order but the index's, an inbox that one account has filled is read whole for every webhook.
 */
export const unannounced = (db: Db) =>
  db.query<Arrivals>(sql`
    select id as "webhookId", announced, entries from webhooks,
    lateral (
      select json_agg(newest order by position desc) as entries from (
        select type, found.* from unnest(array['thread', 'artifact']) as type, lateral (
          select subject_id as id, position from inbox
          where account_id = owner_id and subject_type = type and ${isUnread}
            and arrived_at > announced_at - interval '10 minutes' and position > announced
          order by arrived_at desc, position desc
          limit 50) as found
        order by position desc
        limit 50) as newest) as arrivals
    where not disabled and entries is not null
      and not exists (select from notices where webhook_id = webhooks.id and type = ${INBOX_NOTICE})`);
