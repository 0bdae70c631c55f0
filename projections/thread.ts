import sql from "sql-template-tag";
import { ThreadDeleted } from "../domain/thread/events.ts";
import { Message, Ref, Thread } from "../domain/thread/state.ts";
import { messages, threadRefs, threads } from "../readmodels/thread/tables.ts";
import { keep, on, type Projection } from "./projection.ts";

const removeParts = on(ThreadDeleted, ({ threadId }, { rows }) => {
  rows.run(messages, sql`delete from messages where thread_id = ${threadId}`);
  rows.run(threadRefs, sql`delete from thread_refs where thread_id = ${threadId}`);
});

export const threadProjections: Projection[] = [
  { ...keep(Thread, threads), reactions: [removeParts] },
  keep(Message, messages, { cached: false }),
  keep(Ref, threadRefs, { cached: false }),
];
