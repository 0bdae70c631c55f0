import sql from "sql-template-tag";
import Type from "typebox";
import { Count, Fields, Nullable, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { collaboratorsOf } from "../../domain/thread/collaborators.ts";
import { ThreadState } from "../../domain/thread/events.ts";
import type { Thread } from "../../domain/thread/state.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { TeamReference, teamSubject } from "../team/subject.ts";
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

export const listThreads = read({
  name: "thread.list",
  summary: "List your threads, most recently active first.",
  routes: ["GET /v0/threads"],
  access: "account",
  input: Fields({
    state: Type.Optional(ThreadState),
    team: Type.Optional(TeamReference),
    limit: PageSize(50, 200),
    offset: Type.Optional(Count),
  }),
  output: Type.Object({ total: Count, threads: Type.Array(ListedThread) }),
  async handle({ state, team, limit = 50, offset = 0 }, scope) {
    const { world, caller } = scope;
    const teamId = team && (await resolve(teamSubject, team, scope)).id;
    const matching = sql`from threads where ${takesPart(caller.accountId)}
      ${andIf(state, sql`state = ${state}`)} ${andIf(teamId, sql`team_id = ${teamId}`)}`;
    const [page, [counted]] = await Promise.all([
      world.query<Thread & { preview: string | null }>(sql`
        select ${threads.fields}, (
          select ${bodyPreview} from messages
          where thread_id = threads.id and retracted_at is null
          order by sequence desc
          limit 1) as preview
        from (select * ${matching} order by updated_at desc, id desc limit ${limit} offset ${offset}) as threads
        order by updated_at desc, id desc`),
      world.query<{ total: number }>(sql`select count(*) as total ${matching}`),
    ]);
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
    return { total: counted?.total ?? 0, threads: await Promise.all(listed) };
  },
});
