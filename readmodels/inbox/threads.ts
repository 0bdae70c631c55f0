import sql, { type Sql } from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { Intent, ThreadState } from "../../domain/thread/events.ts";
import { sharedWith } from "../artifact/grants.ts";
import { Author, Untrusted } from "../author.ts";
import { andIf, type Scope } from "../scope.ts";
import { takesPart } from "../thread/grants.ts";
import { authorFields, bodyPreview, sendersOf, type Written } from "../thread/message-view.ts";
import { entryFields, entryProperties, newestUnread, type Selection, unreadCount } from "./entries.ts";

export const ThreadEntry = Type.Object({
  thread_id: Uuid,
  title: Nullable(Type.String()),
  state: ThreadState,
  artifact_id: Nullable(Uuid),
  new_message_count: Count,
  last_sequence: Count,
  last_sender: Author,
  untrusted: Untrusted,
  last_intent: Nullable(Intent),
  last_body_preview: Type.String(),
  ...entryProperties,
});
type ThreadEntry = Static<typeof ThreadEntry>;

/** How far back a thread is searched for the messages that are within `since`. */
const COUNTED = 200;

/** The Tokenrip CLI keeps its cursor to itself and sends it as `since`, so that narrows the count as well. */
const countSince = ({ account, since }: Selection) => sql`
  case when ${unreadCount} = 1 or thread.created_at >= ${since} then ${unreadCount} else (
    select case when bool_and(created_at >= ${since}) then ${unreadCount} else least(${unreadCount},
      count(*) filter (where created_at >= ${since} and not own)) end
    from (
      select created_at, sender_id is not distinct from ${account} and operator_id is null as own
      from messages
      where thread_id = subject_id and sequence <= inbox.sequence
      order by sequence desc
      limit ${COUNTED}) as recent) end`;

/**
 * The unread messages that have not been retracted. The inbox counts arrivals and never takes one back, so in a
 * thread with a retraction they are counted here.
 */
const stillUnread = ({ account, since }: Selection) => sql`
  select count(*), max(sequence) as sequence from (
    select sequence, created_at, retracted_at from messages
    where thread.retracted_count > 0 and thread_id = subject_id and sequence <= inbox.sequence
      and (sender_id is distinct from ${account} or operator_id is not null)
    order by sequence desc
    limit ${unreadCount}) as unread
  where retracted_at is null ${andIf(since, sql`created_at >= ${since}`)}`;

const ofTeam = (teamId: string) => sql`(threads.team_id = ${teamId}
  or (select ${sharedWith(teamId)} from artifacts where artifacts.id = threads.artifact_id))`;

export function unreadThreadsQuery(selection: Selection): Sql {
  const { account, since, teamId } = selection;
  // `limit 1` keeps each join a lookup by key, whatever the planner believes of the tables' sizes.
  return sql`
    select subject_id as thread_id, title, state, artifact_id, 
      coalesce(nullif(standing.count, 0), ${since ? countSince(selection) : unreadCount}) as new_message_count,
      latest.*, true as untrusted, ${entryFields}
    from inbox,
    lateral (
      select title, state, artifact_id, created_at, retracted_count from threads
      where id = subject_id and ${takesPart(account)} is true ${andIf(teamId, ofTeam(teamId ?? ""))}
      limit 1) as thread,
    lateral (${stillUnread(selection)}) as standing,
    lateral (
      select sequence as last_sequence, ${authorFields}, intent as last_intent, ${bodyPreview} as last_body_preview
      from messages
      where thread_id = subject_id
        and sequence = case when thread.retracted_count > 0 then standing.sequence else inbox.sequence end
      limit 1) as latest
    ${newestUnread("thread", selection)}`;
}

export async function unreadThreads(selection: Selection, scope: Scope): Promise<ThreadEntry[]> {
  const found = await scope.world.query<Omit<ThreadEntry, "last_sender"> & Written>(
    unreadThreadsQuery(selection),
  );
  const senderOf = await sendersOf(found, scope);
  return found.map(({ senderId, operatorId, ...entry }) => ({
    ...entry,
    last_sender: senderOf({ senderId, operatorId }),
  }));
}
