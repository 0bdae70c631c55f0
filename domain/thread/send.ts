import type { Mint } from "../mint.ts";
import type { JsonObject } from "../schema.ts";
import { type Intent, MessageSent, type MessageType, ThreadOpened } from "./events.ts";
import type { Thread } from "./state.ts";

export interface Draft {
  body: string;
  intent?: Intent;
  type?: MessageType;
  data?: JsonObject;
}

export function send(thread: Pick<Thread, "id" | "lastSequence">, draft: Draft, mint: Mint) {
  const receipt = { id: mint.id(), thread_id: thread.id, sequence: thread.lastSequence + 1 };
  const sent = MessageSent.of({
    threadId: thread.id,
    messageId: receipt.id,
    sequence: receipt.sequence,
    intent: draft.intent ?? null,
    type: draft.type ?? null,
    body: draft.body,
    data: draft.data ?? null,
  });
  return { receipt, events: [sent] };
}

/** A message to accounts opens a new thread with them. */
export function sendTo(senderId: string, recipientIds: string[], draft: Draft, mint: Mint) {
  const threadId = mint.id();
  const members = [...new Set([senderId, ...recipientIds])];
  const { receipt, events } = send({ id: threadId, lastSequence: 0 }, draft, mint);
  return { receipt, events: [ThreadOpened.of({ threadId, createdBy: senderId, members }), ...events] };
}
