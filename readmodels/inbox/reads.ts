import sql from "sql-template-tag";
import Type from "typebox";
import { Count, Fields, Nullable, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { Intent } from "../../domain/thread/events.ts";
import type { Message } from "../../domain/thread/state.ts";
import { pastTime } from "../../domain/time.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { Author, authorOf, PREVIEW_LENGTH, Untrusted } from "../thread/view.ts";

type Unread = Pick<Message, "threadId" | "senderId" | "actor" | "intent" | "body" | "createdAt"> & {
  received: number;
};

const show = read({
  name: "inbox",
  summary: "Show the threads in which others have written to you. Reading it changes nothing.",
  routes: ["GET /v0/inbox"],
  access: "account",
  input: Fields({ since: Type.Optional(Type.String()), limit: PageSize(50, 200) }),
  output: Type.Object({
    threads: Type.Array(
      Type.Object({
        thread_id: Uuid,
        new_message_count: Count,
        last_sender: Author,
        untrusted: Untrusted,
        last_intent: Nullable(Intent),
        last_body_preview: Type.String(),
        updated_at: Time,
      }),
    ),
    thread_count: Count,
    threads_capped: Type.Boolean(),
  }),
  async handle({ since, limit = 50 }, scope) {
    const from = since === undefined ? undefined : pastTime("since", since, scope.now);
    const found = await scope.world.query<Unread>(sql`
      select thread_id as "threadId", sender_id as "senderId", actor, intent, received,
        left(body, ${PREVIEW_LENGTH}) as body, created_at as "createdAt"
      from inbox
      join messages on thread_id = subject_id and sequence = last_received
      where account_id = ${scope.caller.accountId} and subject_type = 'thread'
        ${andIf(from, sql`created_at >= ${from}`)}
      order by position desc
      limit ${limit + 1}`);
    const threads = await Promise.all(
      found.slice(0, limit).map(async (latest) => ({
        thread_id: latest.threadId,
        new_message_count: latest.received,
        last_sender: await authorOf(latest, scope),
        untrusted: true,
        last_intent: latest.intent,
        last_body_preview: latest.body,
        updated_at: latest.createdAt,
      })),
    );
    return { threads, thread_count: threads.length, threads_capped: found.length > limit };
  },
});

export const inboxReads = [show];
