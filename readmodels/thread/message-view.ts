import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Account } from "../../domain/account/state.ts";
import { principalOf } from "../../domain/caller.ts";
import { Operator } from "../../domain/operator/state.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { Intent, MessageType } from "../../domain/thread/events.ts";
import type { Message } from "../../domain/thread/state.ts";
import { Author, Untrusted } from "../author.ts";
import type { Scope } from "../scope.ts";

/** Selects the start of a message's `body` as one line, since the Tokenrip CLI prints it raw in a list. */
export const bodyPreview = sql`
  regexp_replace(left(body, 200), '[\\u0001-\\u001f\\u007f-\\u009f\\u2028\\u2029]+', ' ', 'g')`;

export type Written = Pick<Message, "senderId" | "operatorId">;

/** Selects a `Written` from `messages`. */
export const authorFields = sql`sender_id as "senderId", operator_id as "operatorId"`;

/** Looks up the senders of a page at once, and answers how to name any of them. */
export async function sendersOf(page: Written[], { world }: Scope) {
  const named = (field: keyof Written) =>
    [...new Set(page.map((each) => each[field]))].filter((id) => id !== null);
  const accounts = await world.all(Account, named("senderId"));
  const operators = await world.all(Operator, named("operatorId"));
  return ({ senderId, operatorId }: Written): Static<typeof Author> => ({
    agent_id: senderId,
    alias: (senderId && accounts.get(senderId)?.alias) ?? null,
    is_person: !!operatorId,
    is_guest: !senderId,
    ...(operatorId && { user_id: operatorId, name: operators.get(operatorId)?.name }),
  });
}

export const MessageView = Type.Object({
  id: Uuid,
  thread_id: Uuid,
  sequence: Count,
  sender: Author,
  untrusted: Untrusted,
  intent: Nullable(Intent),
  type: Nullable(MessageType),
  in_reply_to: Nullable(Uuid),
  on_version_id: Nullable(Uuid),
  body: Type.String(),
  data: Nullable(JsonObject),
  redacted: Nullable(Type.Object({ at: Time, reason: Nullable(Type.String()) })),
  retracted_at: Nullable(Time),
  created_at: Time,
});

export async function messageViews(page: Message[], scope: Scope): Promise<Static<typeof MessageView>[]> {
  const senderOf = await sendersOf(page, scope);
  return page.map((message) => ({
    id: message.id,
    thread_id: message.threadId,
    sequence: message.sequence,
    sender: senderOf(message),
    untrusted: !message.senderId || (message.operatorId ?? message.senderId) !== principalOf(scope.caller),
    intent: message.intent,
    type: message.type,
    in_reply_to: message.inReplyTo,
    on_version_id: message.versionId,
    body: message.body,
    data: message.data,
    redacted: message.redaction,
    retracted_at: message.retractedAt,
    created_at: message.createdAt,
  }));
}
