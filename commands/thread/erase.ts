import Type from "typebox";
import { ArtifactDeleted } from "../../domain/artifact/events.ts";
import { Fields, Line, Reference, Uuid } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { MessageRedacted, ThreadDeleted } from "../../domain/thread/events.ts";
import { byAdmin, mayRedact } from "../../domain/thread/guards.ts";
import {
  commentsOn,
  findThread,
  messageSubject,
  ThreadReference,
  threadSubject,
} from "../../readmodels/thread/subject.ts";
import { cascade } from "../cascade.ts";
import { write } from "../operation.ts";

export const commentsGoWithArtifact = cascade(ArtifactDeleted, async ({ artifactId }, world) => {
  const thread = await commentsOn(world, artifactId);
  return thread ? [ThreadDeleted.of({ threadId: thread.id })] : [];
});

/** An admin can delete a thread that they cannot read. */
const deletable: typeof threadSubject = {
  ...threadSubject,
  find: (id, scope) => (scope.caller.admin ? findThread(scope.world, id) : threadSubject.find(id, scope)),
};

export const deleteThread = write({
  name: "thread.delete",
  summary: "Erase a thread and all its messages, for good. It needs an admin; an owner uses `inbox.delete`.",
  routes: ["DELETE /v0/threads/:thread"],
  access: "signed-in",
  input: Fields({ thread: ThreadReference }),
  output: Type.Object({ id: Uuid, deleted: Type.Literal(true) }),
  on: { thread: deletable },
  guards: [byAdmin],
  decide: ({ subject: { id } }) => ({
    events: [ThreadDeleted.of({ threadId: id })],
    answer: () => ({ id, deleted: true as const }),
  }),
});

export const redactMessage = write({
  name: "message.redact",
  summary: "Erase a message's body and data, for good. Its place in the thread remains, with the reason.",
  routes: ["POST /v0/messages/:id/redact"],
  access: "signed-in",
  input: Fields({ id: Reference("A message's id."), reason: Line(1000) }),
  output: Type.Object({ id: Uuid, thread_id: Uuid, redacted: Type.Literal(true) }),
  on: { id: messageSubject },
  guards: [mayRedact],
  explains: ["message"],
  prepare: ({ reason }) => oneLine("reason", reason),
  decide: ({ subject: { id, threadId, redaction }, prepared: reason }) => ({
    events: redaction ? [] : [MessageRedacted.of({ threadId, messageId: id, reason })],
    answer: () => ({ id, thread_id: threadId, redacted: true as const }),
  }),
});
