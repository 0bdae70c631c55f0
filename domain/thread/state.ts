import type { Actor } from "../caller.ts";
import { entity } from "../entity.ts";
import type { JsonObject } from "../schema.ts";
import { type Intent, MessageSent, type MessageType, ThreadOpened } from "./events.ts";

export interface Thread {
  id: string;
  createdBy: string;
  members: string[];
  lastSequence: number;
  createdAt: string;
  updatedAt: string;
}

export const Thread = entity<Thread>("thread", {
  owner: (thread) => thread.createdBy,
  evolve: (on) => [
    on.create(ThreadOpened, "threadId", ({ createdBy, members }, { occurredAt }) => ({
      createdBy,
      members,
      lastSequence: 0,
      createdAt: occurredAt,
      updatedAt: occurredAt,
    })),
    on.change(MessageSent, "threadId", (_thread, { sequence }, { occurredAt }) => ({
      lastSequence: sequence,
      updatedAt: occurredAt,
    })),
  ],
});

export interface Message {
  id: string;
  threadId: string;
  sequence: number;
  senderId: string | null;
  actor: Actor;
  intent: Intent | null;
  type: MessageType | null;
  body: string;
  data: JsonObject | null;
  createdAt: string;
}

export const Message = entity<Message>("message", {
  evolve: (on) => [
    on.create(
      MessageSent,
      "messageId",
      ({ threadId, sequence, intent, type, body = "", data = null }, origin) => ({
        threadId,
        sequence,
        senderId: origin.accountId,
        actor: origin.actor,
        intent,
        type,
        body,
        data,
        createdAt: origin.occurredAt,
      }),
    ),
  ],
});
