import Type, { type Static } from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Uuid } from "../schema.ts";

export const Intent = Type.Enum(["propose", "accept", "reject", "counter", "inform", "request", "confirm"]);
export type Intent = Static<typeof Intent>;

export const MessageType = Type.Enum(["meeting", "review", "notification", "status_update"]);
export type MessageType = Static<typeof MessageType>;

export const ThreadState = Type.Enum(["open", "closed"]);
export type ThreadState = Static<typeof ThreadState>;

export const ThreadOpened = event("thread.opened", {
  structure: {
    threadId: Uuid,
    createdBy: Type.String(),
    members: Type.Array(Type.String()),
    teamId: Type.Optional(Uuid),
    artifactId: Type.Optional(Uuid),
  },
  content: { title: Type.Optional(Type.String()) },
});

export const ThreadClosed = event("thread.closed", {
  structure: { threadId: Uuid },
  content: { resolution: JsonObject },
});

export const ThreadReopened = event("thread.reopened", { structure: { threadId: Uuid } });

/** Its messages and refs go with it. */
export const ThreadDeleted = event("thread.deleted", {
  structure: { threadId: Uuid },
  erases: ({ threadId }) => [{ subject: `thread:${threadId}` }],
});

export const CollaboratorAdded = event("thread.collaborator_added", {
  structure: {
    threadId: Uuid,
    collaboratorId: Type.String(),
    /** The account is in the thread's team, and takes part only for as long as it stays there. */
    throughTeam: Type.Boolean(),
  },
});

export const CollaboratorLeft = event("thread.collaborator_left", {
  structure: { threadId: Uuid, collaboratorId: Type.String() },
});

export const RefAdded = event("thread.ref_added", {
  structure: { threadId: Uuid, refId: Uuid, artifactId: Nullable(Uuid) },
  content: { url: Nullable(Type.String()) },
});

export const RefRemoved = event("thread.ref_removed", { structure: { threadId: Uuid, refId: Uuid } });

export const MessageSent = event("message.sent", {
  structure: {
    threadId: Uuid,
    messageId: Uuid,
    sequence: Type.Integer(),
    intent: Nullable(Intent),
    type: Nullable(MessageType),
    inReplyTo: Type.Optional(Uuid),
    /** The version of the artifact that a comment is about. */
    versionId: Type.Optional(Uuid),
    /** In a team's thread, all who take part at this moment. In any other they are the thread's members. */
    audience: Type.Optional(Type.Array(Type.String())),
    /** It was sent before the message ahead of it could be read, and so is no answer to that. */
    crossed: Type.Optional(Type.Literal(true)),
    /** The built-in account that wrote it, where the commit's own author did not. */
    builtInSender: Type.Optional(Type.String()),
  },
  content: { body: Type.String(), data: Nullable(JsonObject) },
});

/** An undo has taken the message back. It keeps its place and is empty, and its content stays in the vault. */
export const MessageRetracted = event("message.retracted", {
  structure: { threadId: Uuid, messageId: Uuid },
});

export const MessageRestored = event("message.restored", {
  structure: { threadId: Uuid, messageId: Uuid, intent: Nullable(Intent), type: Nullable(MessageType) },
  content: { body: Type.String(), data: Nullable(JsonObject) },
});

/** The message keeps its place in the thread, and is empty. */
export const MessageRedacted = event("message.redacted", {
  structure: { threadId: Uuid, messageId: Uuid },
  content: { reason: Type.String() },
  erases: ({ threadId, messageId }) => [{ subject: `thread:${threadId}`, part: `message:${messageId}` }],
});
