import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Fields, Nullable, PageSize, Time, Uuid } from "../../domain/schema.ts";
import type { Message } from "../../domain/thread/state.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { ThreadReference, threadSubject } from "./subject.ts";
import { messages } from "./tables.ts";
import { MessageView, messageView, PREVIEW_LENGTH, ThreadView, threadView } from "./view.ts";

const get = read({
  name: "thread.get",
  summary: "Show a thread and who is in it.",
  routes: ["GET /v0/threads/:thread"],
  access: "account",
  input: Fields({ thread: ThreadReference }),
  output: ThreadView,
  handle: async (input, scope) => threadView(await resolve(threadSubject, input.thread, scope), scope),
});

const ListedThread = Type.Object({
  thread_id: Uuid,
  collaborator_count: Count,
  last_message_preview: Nullable(Type.String()),
  updated_at: Time,
});

const list = read({
  name: "thread.list",
  summary: "List your threads, most recently active first.",
  routes: ["GET /v0/threads"],
  access: "account",
  input: Fields({ limit: PageSize(50, 200) }),
  output: Type.Object({ total: Count, threads: Type.Array(ListedThread) }),
  async handle({ limit = 50 }, { world, caller }) {
    const own = sql`from inbox where account_id = ${caller.accountId} and subject_type = 'thread'`;
    const [threads, [counted]] = await Promise.all([
      world.query<Static<typeof ListedThread>>(sql`
        select threads.id as thread_id, json_array_length(members) as collaborator_count,
          left(body, ${PREVIEW_LENGTH}) as last_message_preview, threads.updated_at
        from (select subject_id, position ${own} order by position desc limit ${limit}) as entry
        join threads on threads.id = entry.subject_id
        left join messages on thread_id = threads.id and sequence = last_sequence
        order by entry.position desc`),
      world.query<{ total: number }>(sql`select count(*) as total ${own}`),
    ]);
    return { total: counted?.total ?? 0, threads };
  },
});

const listMessages = read({
  name: "msg.list",
  summary: "Page through a thread's messages, oldest first.",
  routes: ["GET /v0/threads/:thread/messages"],
  access: "account",
  input: Fields({ thread: ThreadReference, since_sequence: Type.Optional(Count), limit: PageSize(50, 200) }),
  output: Type.Array(MessageView),
  async handle({ thread: reference, since_sequence: since = 0, limit = 50 }, scope) {
    const thread = await resolve(threadSubject, reference, scope);
    const found = await scope.world.query<Message>(sql`
      select ${messages.fields} from messages
      where thread_id = ${thread.id} and sequence > ${since}
      order by sequence
      limit ${limit}`);
    return Promise.all(found.map((message) => messageView(message, scope)));
  },
});

export const threadReads = [get, list, listMessages];
