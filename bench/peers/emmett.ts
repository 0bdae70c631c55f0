// Emmett, tuned. A stream's state is cached and has a mutex, so no command reads its stream or meets a
// conflict. The inline projection has no name, which spares each append Emmett's query for a projection lock.
import { Mutex } from "async-mutex";
import { openEventStore, projection, streamOf, type ThreadEvent } from "./emmett-threads.ts";
import { listen } from "./listen.ts";
import { INDEXES, TABLES } from "./message-tables.ts";
import { messagingApp, pool } from "./messaging.ts";

const threads = new Map<string, { members: string[]; version: bigint; mutex: Mutex }>();

await pool.query(`${TABLES}; ${INDEXES}`);
const store = await openEventStore([projection]);

async function append(event: ThreadEvent, expectedStreamVersion: bigint): Promise<bigint> {
  const appended = await store.appendToStream(streamOf(event.data.threadId), [event], {
    expectedStreamVersion,
  });
  return appended.nextExpectedStreamVersion;
}

await listen(
  messagingApp({
    async open(threadId, members) {
      const version = await append({ type: "ThreadOpened", data: { threadId, members } }, 0n);
      threads.set(threadId, { members, version, mutex: new Mutex() });
    },
    async send(sending) {
      const thread = threads.get(sending.threadId);
      if (!thread?.members.includes(sending.senderId)) return undefined;
      return thread.mutex.runExclusive(async () => {
        thread.version = await append({ type: "MessageSent", data: sending }, thread.version);
        return Number(thread.version) - 1;
      });
    },
  }),
);
