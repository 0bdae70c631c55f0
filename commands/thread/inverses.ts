import sql from "sql-template-tag";
import { Artifact } from "../../domain/artifact/state.ts";
import { threadBreakerIsClosed } from "../../domain/breaker/guards.ts";
import { enforce } from "../../domain/guard.ts";
import { mayPost } from "../../domain/share/guards.ts";
import * as events from "../../domain/thread/events.ts";
import { isOpen, mayArrange, mayRedact } from "../../domain/thread/guards.ts";
import { addRefs } from "../../domain/thread/refs.ts";
import { Message, Ref, Thread } from "../../domain/thread/state.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import { messageSubject, threadSubject } from "../../readmodels/thread/subject.ts";
import { type Aspect, aspect, GONE, guarded, presence, reverses, touch } from "../undo/aspect.ts";
import { inversesOf, none } from "../undo/inverse.ts";

const standing: Aspect<Message> = aspect("text", {
  entity: Message,
  within: "thread",
  value: (message) => (message && !message.retractedAt && !message.redaction ? message.body : null),
  erased: (message) => message.redaction !== null,
  open: async () => undefined,
  async restore({ id: messageId, subjectId: threadId, before }, _opened, scope) {
    await guarded(messageSubject, messageId, scope, mayRedact);
    if (!before || before.retractedAt)
      return { does: "retract the message", events: [events.MessageRetracted.of({ threadId, messageId })] };
    const thread = await guarded(threadSubject, threadId, scope, mayPost, threadBreakerIsClosed);
    if (reverses(scope, closure, threadId)?.before?.state !== "open") enforce([isOpen], thread, scope);
    const { intent, type, body, data } = before;
    const restored = events.MessageRestored.of({ threadId, messageId, intent, type, body, data });
    return { does: "put the message back", events: [restored] };
  },
});

const UNDONE = { closed: true, message: "The run that opened this thread was undone." };

/** A thread that did not exist is closed, unless others have taken it up. */
const closure: Aspect<Thread> = aspect("state", {
  entity: Thread,
  value: (thread) => (thread ? thread.resolution : UNDONE),
  open: (id, scope) => guarded(threadSubject, id, scope, mayArrange),
  async restore({ id: threadId, before }, _thread, scope) {
    if (before?.state === "open")
      return { does: "reopen the thread", events: [events.ThreadReopened.of({ threadId })] };
    if (!before) {
      const others = await scope.world.query(sql`
        select from messages
        where thread_id = ${threadId} and retracted_at is null and redaction is null
          and id not in (select unnest(${scope.planned(standing).map(({ id }) => id)}::uuid[]))
        limit 1`);
      if (others.length > 0) return { stays: "The thread stays open, since it holds other messages." };
    }
    const closed = events.ThreadClosed.of({ threadId, resolution: before?.resolution ?? UNDONE });
    return { does: "close the thread", events: [closed] };
  },
});

const linking = presence("ref", {
  entity: Ref,
  within: "thread",
  value: (ref) => (ref ? (ref.artifactId ?? ref.url) : null),
  async open(threadId, scope, reversals) {
    if (!(await scope.world.get(Thread, threadId))) return undefined;
    await guarded(threadSubject, threadId, scope, mayArrange);
    const all = await scope.world.find(Ref, { threadId });
    return all.filter((ref) => !reversals.some(({ id }) => id === ref.id));
  },
  async restore({ id: refId, subjectId: threadId, before }, staying, scope) {
    if (!staying) return { stays: GONE };
    if (!before) return { does: "remove the ref", events: [events.RefRemoved.of({ threadId, refId })] };
    const { artifactId, url } = before;
    if (artifactId && !(await scope.world.get(Artifact, artifactId))) return { stays: GONE };
    if (artifactId) await guarded(artifactSubject, artifactId, scope);
    const added = addRefs(threadId, staying, [{ artifactId, url }], { ...scope.mint, id: () => refId });
    staying.push(...added.refs);
    return { does: "add the ref again", events: added.events };
  },
});

const ofThread = ({ threadId }: { threadId: string }) => touch(closure, threadId);

const ofMessage = ({ threadId, messageId }: { threadId: string; messageId: string }) =>
  touch(standing, messageId, { subjectId: threadId });

const ofRef = ({ threadId, refId }: { threadId: string; refId: string }) =>
  touch(linking, refId, { subjectId: threadId });

const membership = none("Who takes part in a thread is never undone.");

export const threadInverses = inversesOf(events, {
  // An artifact's comments are not the first commenter's to close.
  ThreadOpened: (opened) => (opened.artifactId ? [] : ofThread(opened)),
  ThreadClosed: ofThread,
  ThreadReopened: ofThread,
  ThreadDeleted: none(GONE),
  CollaboratorAdded: membership,
  CollaboratorLeft: membership,
  RefAdded: ofRef,
  RefRemoved: ofRef,
  MessageSent: ({ threadId, messageId, builtInSender }) =>
    builtInSender ? [] : touch(standing, messageId, { subjectId: threadId, begins: true }),
  MessageRetracted: ofMessage,
  MessageRestored: ofMessage,
  MessageRedacted: none(GONE),
});
