import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { principalOf } from "../../domain/caller.ts";
import { Operator } from "../../domain/operator/state.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { Intent, MessageType } from "../../domain/thread/events.ts";
import type { Message } from "../../domain/thread/state.ts";
import { aliasOf } from "../account/subject.ts";
import { Author, Untrusted } from "../author.ts";
import { referred, type Scope } from "../scope.ts";

/** Selects the start of a message's `body` as one line, since the Tokenrip CLI prints it raw in a list. */
export const bodyPreview = sql`
  regexp_replace(left(body, 200), '[\\u0001-\\u001f\\u007f-\\u009f\\u2028\\u2029]+', ' ', 'g')`;

export type Written = Pick<Message, "senderId" | "operatorId">;

/** Selects a `Written` from `messages`. */
export const authorFields = sql`sender_id as "senderId", operator_id as "operatorId"`;

export async function authorOf({ senderId, operatorId }: Written, { world }: Scope) {
  const person = operatorId && {
    user_id: operatorId,
    name: (await referred(world, Operator, operatorId)).name,
  };
  return {
    agent_id: senderId,
    alias: await aliasOf(world, senderId),
    is_person: !!person,
    is_guest: !senderId,
    ...person,
  };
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

export async function messageView(message: Message, scope: Scope): Promise<Static<typeof MessageView>> {
  return {
    id: message.id,
    thread_id: message.threadId,
    sequence: message.sequence,
    sender: await authorOf(message, scope),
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
  };
}
