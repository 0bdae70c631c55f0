import sql from "sql-template-tag";
import Type from "typebox";
import { Count, Fields, Nullable, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { collaboratorsOf } from "../../domain/thread/collaborators.ts";
import { ThreadState } from "../../domain/thread/events.ts";
import type { Thread } from "../../domain/thread/state.ts";
import { read } from "../operation.ts";
import { andBefore, cursorAt, cutPage } from "../paging.ts";
import { resolve } from "../subject.ts";
import { TeamReference, teamIdsOf, teamSubject } from "../team/subject.ts";
import { takesPart } from "./grants.ts";
import { bodyPreview } from "./message-view.ts";
import { withTeam } from "./subject.ts";
import { threads } from "./tables.ts";

const ListedThread = Type.Object({
  thread_id: Uuid,
  title: Nullable(Type.String()),
  state: ThreadState,
  team: Nullable(Type.String()),
  artifact_id: Nullable(Uuid),
  collaborator_count: Count,
  message_count: Count,
  last_message_preview: Nullable(Type.String()),
  updated_at: Time,
});

/** How far `total` counts, so that a long list costs no more than a short one. */
const COUNTED = 1000;

interface Selection {
  accountId: string;
  teamId?: string;
  state?: ThreadState;
}

/** A subquery: the first `count` threads after `cursor`, merged from the account's list and its teams'. */
function newest({ accountId, teamId, state }: Selection, count: number, cursor?: string) {
  const holders = teamId
    ? sql`array[${teamId}::text]`
    : sql`array${teamIdsOf(accountId)}::text[] || ${accountId}::text`;
  return sql`(
    select distinct listed.*
    from unnest(${holders}) as list (holder), unnest(${state ? [state] : ThreadState.enum}::text[]) as wanted (state),
    lateral (
      select updated_at, thread_id from thread_listings
      where holder = list.holder and state = wanted.state ${andBefore(sql`updated_at, thread_id`, cursor)}
        and (not restricted or (select ${takesPart(accountId)} from threads where id = thread_id))
      order by updated_at desc, thread_id desc
      limit ${count}) as listed
    order by updated_at desc, thread_id desc
    limit ${count})`;
}

export const listThreads = read({
  name: "thread.list",
  summary: "List your threads, most recently active first.",
  routes: ["GET /v0/threads"],
  access: "account",
  input: Fields({
    state: Type.Optional(ThreadState),
    team: Type.Optional(TeamReference),
    limit: PageSize(50, 200),
    cursor: Type.Optional(
      Type.String({ description: "The `next_cursor` of the page before. It overrules `offset`." }),
    ),
    offset: Type.Optional(Count),
  }),
  output: Type.Object({
    total: Count,
    total_capped: Type.Boolean({
      description: "There are more threads than `total`, which stopped counting.",
    }),
    threads: Type.Array(ListedThread),
    next_cursor: Nullable(Type.String()),
  }),
  async handle({ state, team, limit = 50, cursor, offset = 0 }, scope) {
    const { world, caller } = scope;
    const teamId = team && (await resolve(teamSubject, team, scope)).id;
    const selection = { accountId: caller.accountId, teamId, state };
    const skipped = cursor ? 0 : offset;
    // The count goes past the page, so that whoever pages by `offset` until `total` reaches the end.
    const [reach, most] = [skipped + limit + 1, skipped + COUNTED];
    const [found, [counted]] = await Promise.all([
      // `limit 1` keeps the join a lookup by key, whatever the planner believes of the tables' sizes.
      world.query<Thread & { preview: string | null }>(sql`
        select ${threads.fields}, (
          select ${bodyPreview} from messages
          where thread_id = threads.id and retracted_at is null
          order by sequence desc
          limit 1) as preview
        from (
          select thread_id from ${newest(selection, reach, cursor)} as reached
          order by updated_at desc, thread_id desc
          offset ${skipped}) as page,
        lateral (select * from threads where id = page.thread_id limit 1) as threads
        order by updated_at desc, id desc`),
      world.query<{ total: number }>(
        sql`select count(*) as total from ${newest(selection, most + 1)} as counted`,
      ),
    ]);
    const { page, next_cursor } = cutPage(found, limit, ({ updatedAt, id }) => cursorAt(updatedAt, id));
    const listed = page.map(async ({ preview, ...row }) => {
      const thread = await withTeam(row, world);
      return {
        thread_id: thread.id,
        title: thread.title,
        state: thread.state,
        team: thread.team?.slug ?? null,
        artifact_id: thread.artifactId,
        collaborator_count: collaboratorsOf(thread).length,
        message_count: thread.lastSequence,
        last_message_preview: preview,
        updated_at: thread.updatedAt,
      };
    });
    const total = counted?.total ?? 0;
    return {
      total: Math.min(total, most),
      total_capped: total > most,
      threads: await Promise.all(listed),
      next_cursor,
    };
  },
});
