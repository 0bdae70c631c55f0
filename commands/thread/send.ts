import Type from "typebox";
import type { SharedArtifact } from "../../domain/artifact/rights.ts";
import { threadBreakerIsClosed } from "../../domain/breaker/guards.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { heldOnPart } from "../../domain/guard.ts";
import { Fields } from "../../domain/schema.ts";
import { mayComment, mayPost } from "../../domain/share/guards.ts";
import { addCollaborator, MAX_MEMBERS, type TeamedThread } from "../../domain/thread/collaborators.ts";
import { isOpen } from "../../domain/thread/guards.ts";
import { type Draft, openWith, send, sendTo } from "../../domain/thread/send.ts";
import { AccountReference } from "../../readmodels/account/subject.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { widen } from "../../readmodels/subject.ts";
import { commentsOn, ThreadReference, threadSubject } from "../../readmodels/thread/subject.ts";
import { afterMessage } from "../breaker/trip.ts";
import { type Deciding, write } from "../operation.ts";
import { assertFits, assertPointsWithin, draftProperties, Receipt, replyProperties } from "./draft.ts";
import { recipients } from "./recipients.ts";

const takesMessages = [isOpen, threadBreakerIsClosed];

/** `head` is where the log stood when the message came in. */
async function sendIn(thread: TeamedThread, draft: Draft, head: number, scope: Deciding) {
  const { world, caller, mint } = scope;
  await assertPointsWithin(draft, thread, world);
  const crossed = head < (thread.volley?.position ?? 0);
  const { receipt, events } = send(thread, { ...draft, crossed: crossed || undefined }, mint);
  events.push(...(await afterMessage(thread, crossed, scope)));
  // Whoever comments on an artifact hears of the later comments, while there is room.
  if (thread.artifactId && caller.accountId && thread.members.length < MAX_MEMBERS)
    events.unshift(...addCollaborator(thread, caller.accountId));
  return { events, answer: () => receipt };
}

export const sendMessage = write({
  name: "msg.send",
  summary: "Send a message in a thread, or to accounts in a new one.",
  routes: ["POST /v0/threads/:thread/messages", "POST /v0/messages"],
  access: "guest",
  input: Fields({
    thread: Type.Optional(ThreadReference),
    to: Type.Optional(Type.Array(AccountReference, { minItems: 1, maxItems: MAX_MEMBERS })),
    ...draftProperties,
    ...replyProperties,
  }),
  output: Receipt,
  on: { thread: threadSubject },
  guards: [mayPost, ...takesMessages],
  explains: ["thread"],
  prepare(input, scope) {
    const { thread, to } = input;
    if (!thread === !to) throw invalid("to", thread ? "cannot be given with a thread" : "is required");
    assertFits(input, scope);
    return scope.history.head();
  },
  async decide({ input, subject: thread, prepared: head }, scope) {
    if (thread) return sendIn(thread, input, head, scope);
    const { accountId } = scope.caller;
    if (!accountId) throw refuse("UNAUTHORIZED", "Opening a thread needs an API key.");
    await assertPointsWithin(input, {}, scope.world);
    const to = await recipients(scope.world, input.to ?? []);
    const { receipt, events } = sendTo(accountId, to.ids, input, scope.mint);
    return { events: [...to.events, ...events], answer: () => receipt };
  },
});

type Commented = SharedArtifact & { comments?: TeamedThread };

const commentedSubject = widen(artifactSubject, {
  load: async (artifact, { world }): Promise<Commented> => ({
    ...artifact,
    comments: await commentsOn(world, artifact.id),
  }),
  id: (artifact) => artifact.id,
});

const takesComments = takesMessages.map((guard) => heldOnPart(({ comments }: Commented) => comments, guard));

export const comment = write({
  name: "artifact.comment",
  summary:
    "Comment on an artifact, or on one of its versions. The first comment opens the artifact's thread.",
  routes: ["POST /v0/artifacts/:artifact/messages"],
  access: "guest",
  input: Fields({ artifact: ArtifactReference, ...draftProperties, ...replyProperties }),
  output: Receipt,
  on: { artifact: commentedSubject },
  guards: [mayComment, ...takesComments],
  prepare(input, scope) {
    assertFits(input, scope);
    return scope.history.head();
  },
  async decide({ input, subject: { id: artifactId, ownerId, comments }, prepared: head }, scope) {
    if (comments) return sendIn(comments, input, head, scope);
    await assertPointsWithin(input, { artifactId }, scope.world);
    const { accountId } = scope.caller;
    const opening = { createdBy: ownerId, others: accountId ? [accountId] : [], artifactId };
    const { receipt, events } = openWith(opening, input, scope.mint);
    return { events, answer: () => receipt };
  },
});
