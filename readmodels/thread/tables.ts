import type { Message, Thread } from "../../domain/thread/state.ts";
import { table } from "../table.ts";

export const threads = table<Thread>("threads", {
  columns: {
    id: "uuid",
    createdBy: "text",
    members: "json",
    lastSequence: "bigint",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
});

export const messages = table<Message>("messages", {
  columns: {
    id: "uuid",
    threadId: "uuid",
    sequence: "bigint",
    senderId: "text",
    actor: "text",
    intent: "text",
    type: "text",
    body: "text",
    data: "json",
    createdAt: "timestamptz",
  },
  key: ["id"],
  // A tsvector must stay under 1 MiB, whatever the limit on a body is set to.
  derived: ["words tsvector generated always as (to_tsvector('english', left(body, 262144))) stored"],
  // A short pending list keeps any one commit from paying for many others' index entries.
  indexes: ["(thread_id, sequence)", "using gin (words) with (gin_pending_list_limit = 256)"],
});
