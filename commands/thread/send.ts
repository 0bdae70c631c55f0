import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { Fields } from "../../domain/schema.ts";
import { mayComment, mayPost } from "../../domain/share/guards.ts";
import { addCollaborator, MAX_MEMBERS, type TeamedThread } from "../../domain/thread/collaborators.ts";
import { isOpen } from "../../domain/thread/guards.ts";
import { type Draft, openWith, send, sendTo } from "../../domain/thread/send.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { commentsOn, ThreadReference, threadSubject } from "../../readmodels/thread/subject.ts";
import { type Deciding, write } from "../operation.ts";
import { assertFits, assertPointsWithin, draftProperties, Receipt, replyProperties } from "./draft.ts";
import { Recipient, recipients } from "./recipients.ts";

async function sendIn(thread: TeamedThread, draft: Draft, { world, caller, mint }: Deciding) {
  await assertPointsWithin(draft, thread, world);
  const { receipt, events } = send(thread, draft, mint);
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
    to: Type.Optional(Type.Array(Recipient, { minItems: 1, maxItems: MAX_MEMBERS })),
    ...draftProperties,
    ...replyProperties,
  }),
  output: Receipt,
  on: { thread: threadSubject },
  guards: [mayPost, isOpen],
  explains: ["thread"],
  prepare(input, scope) {
    const { thread, to } = input;
    if (!thread === !to) throw invalid("to", thread ? "cannot be given with a thread" : "is required");
    assertFits(input, scope);
  },
  async decide({ input, subject: thread }, scope) {
    if (thread) return sendIn(thread, input, scope);
    const { accountId } = scope.caller;
    if (!accountId) throw refuse("UNAUTHORIZED", "Opening a thread needs an API key.");
    await assertPointsWithin(input, {}, scope.world);
    const to = await recipients(scope.world, input.to ?? []);
    const { receipt, events } = sendTo(accountId, to.ids, input, scope.mint);
    return { events: [...to.events, ...events], answer: () => receipt };
  },
});

export const comment = write({
  name: "artifact.comment",
  summary:
    "Comment on an artifact, or on one of its versions. The first comment opens the artifact's thread.",
  routes: ["POST /v0/artifacts/:artifact/messages"],
  access: "guest",
  input: Fields({ artifact: ArtifactReference, ...draftProperties, ...replyProperties }),
  output: Receipt,
  on: { artifact: artifactSubject },
  guards: [mayComment],
  prepare: assertFits,
  async decide({ input, subject: { id: artifactId, ownerId } }, scope) {
    const thread = await commentsOn(scope.world, artifactId);
    if (thread) {
      enforce([isOpen], thread, scope);
      return sendIn(thread, input, scope);
    }
    await assertPointsWithin(input, { artifactId }, scope.world);
    const { accountId } = scope.caller;
    const opening = { createdBy: ownerId, others: accountId ? [accountId] : [], artifactId };
    const { receipt, events } = openWith(opening, input, scope.mint);
    return { events, answer: () => receipt };
  },
});
