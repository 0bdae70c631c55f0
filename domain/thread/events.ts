import Type, { type Static } from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Uuid } from "../schema.ts";

export const Intent = Type.Enum(["propose", "accept", "reject", "counter", "inform", "request", "confirm"]);
export type Intent = Static<typeof Intent>;

export const MessageType = Type.Enum(["meeting", "review", "notification", "status_update"]);
export type MessageType = Static<typeof MessageType>;

export const ThreadOpened = event("thread.opened", {
  structure: { threadId: Uuid, createdBy: Type.String(), members: Type.Array(Type.String()) },
});

export const MessageSent = event("message.sent", {
  structure: {
    threadId: Uuid,
    messageId: Uuid,
    sequence: Type.Integer(),
    intent: Nullable(Intent),
    type: Nullable(MessageType),
  },
  content: { body: Type.String(), data: Nullable(JsonObject) },
});
