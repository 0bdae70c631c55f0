// No events and no log: each message is one hand-written statement.
import { listen } from "./listen.ts";
import { INDEXES, openThread, storeMessage, TABLES } from "./message-tables.ts";
import { messagingApp, pool } from "./messaging.ts";

await pool.query(`${TABLES}; ${INDEXES}`);
await listen(
  messagingApp({
    open: (threadId, members) => pool.query(openThread(threadId, members)),
    send: async (sending) =>
      (await pool.query<{ sequence: number }>(storeMessage(sending))).rows[0]?.sequence,
  }),
);
