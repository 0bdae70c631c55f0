// Emmett's own rebuild, tuned: larger batches with no pause between them, an index to read the events by, and,
// as in Riplog, the read models' indexes built last.
import { randomBytes } from "node:crypto";
import { rebuildPostgreSQLProjections } from "@event-driven-io/emmett-postgresql";
import Fastify from "fastify";
import { v7 as uuid } from "uuid";
import { prose } from "../support/prose.ts";
import { openEventStore, projection, streamOf, type ThreadEvent } from "./emmett-threads.ts";
import { listen } from "./listen.ts";
import { INDEXES, TABLES } from "./message-tables.ts";
import { connectionString, pool } from "./messaging.ts";

const store = await openEventStore([]);
const app = Fastify();

/** One append at a time: Emmett's rebuild passes over an event whose position and transaction are in different orders. */
app.post<{ Body: { accounts: number; threads: number; messagesEach: number } }>("/fill", async ({ body }) => {
  const accounts = Array.from({ length: body.accounts }, () => `rip1${randomBytes(29).toString("hex")}`);
  for (let index = 0; index < body.threads; index++) {
    const threadId = uuid();
    const members = [index, index + 1].map((at) => `${accounts[at % accounts.length]}`);
    const sent = (_: unknown, at: number): ThreadEvent => ({
      type: "MessageSent",
      data: { threadId, messageId: uuid(), runId: uuid(), senderId: `${members[at % 2]}`, body: prose() },
    });
    await store.appendToStream<ThreadEvent>(streamOf(threadId), [
      { type: "ThreadOpened", data: { threadId, members } },
      ...Array.from({ length: body.messagesEach }, sent),
    ]);
  }
  await pool.query("create index on emt_messages (transaction_id, global_position); analyze");
  return {};
});

app.post("/rebuild", async () => {
  await pool.query(`drop table if exists threads, messages, inbox, attempts; ${TABLES}`);
  const consumer = rebuildPostgreSQLProjections<ThreadEvent>({
    connectionString,
    // Under a name that it has rebuilt before, it would go on from that checkpoint.
    projection: { ...projection, name: `threads-${uuid()}` },
    pulling: { batchSize: 1000, pullingFrequencyInMs: 0 },
  });
  await consumer.start();
  await pool.query(`${INDEXES}; analyze threads, messages, inbox, attempts`);
  return {};
});

await listen(app);
