import sql from "sql-template-tag";
import {
  CollaboratorAdded,
  CollaboratorLeft,
  MessageSent,
  ThreadClosed,
  ThreadDeleted,
  ThreadOpened,
  ThreadReopened,
} from "../domain/thread/events.ts";
import { Message, Ref, Thread } from "../domain/thread/state.ts";
import { messages, threadListings, threadRefs, threads } from "../readmodels/thread/tables.ts";
import { keep, on, type Projecting, type Projection } from "./projection.ts";

const removeParts = on(ThreadDeleted, ({ threadId }, { rows }) => {
  rows.run(messages, sql`delete from messages where thread_id = ${threadId}`);
  rows.run(threadRefs, sql`delete from thread_refs where thread_id = ${threadId}`);
  rows.run(threadListings, sql`delete from thread_listings where thread_id = ${threadId}`);
});

function relist({ threadId }: { threadId: string }, { rows, touched }: Projecting): void {
  const { members, teamId, departed, artifactId, state, updatedAt } = touched(Thread, threadId);
  const restricted = artifactId !== null || departed.length > 0;
  for (const holder of teamId ? [...members, teamId] : members)
    rows.put(threadListings, { threadId, holder, state, restricted, updatedAt });
}

const listing = [
  on(ThreadOpened, relist),
  on(MessageSent, relist),
  on(ThreadClosed, relist),
  on(ThreadReopened, relist),
  on(CollaboratorAdded, relist),
  on(CollaboratorLeft, ({ threadId, collaboratorId }, context) => {
    context.rows.remove(threadListings, { threadId, holder: collaboratorId });
    relist({ threadId }, context);
  }),
];

export const threadProjections: Projection[] = [
  { ...keep(Thread, threads), reactions: [removeParts] },
  { tables: [threadListings], reactions: listing },
  keep(Message, messages, { cached: false }),
  keep(Ref, threadRefs, { cached: false }),
];
