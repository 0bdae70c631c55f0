import {
  getPostgreSQLEventStore,
  type PostgreSQLProjectionDefinition,
} from "@event-driven-io/emmett-postgresql";
import { openThread, storeMessage } from "./message-tables.ts";
import { connectionString, pool, type Sending } from "./messaging.ts";

export type ThreadEvent =
  | { type: "ThreadOpened"; data: { threadId: string; members: string[] } }
  | { type: "MessageSent"; data: Pick<Sending, keyof Sending> };

/** It goes to the driver for a prepared statement, which Emmett's own executor does not offer. */
export const projection: PostgreSQLProjectionDefinition<ThreadEvent> = {
  canHandle: ["ThreadOpened", "MessageSent"],
  async handle(events, { connection: { client } }) {
    for (const { type, data } of events) {
      await client.query(
        type === "MessageSent" ? storeMessage(data) : openThread(data.threadId, data.members),
      );
    }
  },
};

export const streamOf = (threadId: string) => `thread-${threadId}`;

export async function openEventStore(inline: PostgreSQLProjectionDefinition<ThreadEvent>[]) {
  const store = getPostgreSQLEventStore(connectionString, {
    connectionOptions: { pooled: true, pool },
    projections: inline.map((projection) => ({ type: "inline", projection })),
  });
  await store.schema.migrate();
  return store;
}
