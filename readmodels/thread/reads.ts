import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Fields, PageSize } from "../../domain/schema.ts";
import type { Message } from "../../domain/thread/state.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import { At, positionOf } from "../history/at.ts";
import { read } from "../operation.ts";
import type { Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { listThreads } from "./list.ts";
import { MessageView, messageViews } from "./message-view.ts";
import { threadViewAt } from "./past.ts";
import { commentsOn, ThreadReference, threadSubject } from "./subject.ts";
import { messages } from "./tables.ts";
import { ThreadView, threadView } from "./view.ts";

const get = read({
  name: "thread.get",
  summary: "Show a thread, who is in it, and what it links.",
  routes: ["GET /v0/threads/:thread"],
  access: "guest",
  input: Fields({ thread: ThreadReference, at: At }),
  output: ThreadView,
  async handle({ at, ...input }, scope) {
    const thread = await resolve(threadSubject, input.thread, scope);
    return at === undefined
      ? threadView(thread, scope)
      : threadViewAt(thread, await positionOf(at, scope), scope);
  },
});

const Page = Type.Object({ since_sequence: Type.Optional(Count), limit: PageSize(50, 200) });

async function messagesIn(threadId: string, page: Static<typeof Page>, scope: Scope) {
  const found = await scope.world.query<Message>(sql`
    select ${messages.fields} from messages
    where thread_id = ${threadId} and sequence > ${page.since_sequence ?? 0}
    order by sequence
    limit ${page.limit ?? 50}`);
  return messageViews(found, scope);
}

const listMessages = read({
  name: "msg.list",
  summary: "Page through a thread's messages, oldest first.",
  routes: ["GET /v0/threads/:thread/messages", "GET /threads/:thread"],
  access: "guest",
  input: Fields({ thread: ThreadReference, ...Page.properties }),
  output: Type.Array(MessageView),
  handle: async (input, scope) =>
    messagesIn((await resolve(threadSubject, input.thread, scope)).id, input, scope),
});

const listComments = read({
  name: "artifact.comments",
  summary: "Page through an artifact's comments, oldest first.",
  routes: ["GET /v0/artifacts/:artifact/messages"],
  access: "guest",
  input: Fields({ artifact: ArtifactReference, ...Page.properties }),
  output: Type.Array(MessageView),
  async handle(input, scope) {
    const artifact = await resolve(artifactSubject, input.artifact, scope);
    const thread = await commentsOn(scope.world, artifact.id);
    return thread ? messagesIn(thread.id, input, scope) : [];
  },
});

export const threadReads = [get, listThreads, listMessages, listComments];
