import Type from "typebox";
import { TURN_SOURCE } from "../../domain/conversation/turn.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { hasItsAgent } from "../../domain/mount/rights.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { FINISHED } from "../../domain/task/kinds.ts";
import type { Task } from "../../domain/task/state.ts";
import { assertText } from "../../domain/task/text.ts";
import { turnsOf } from "../../readmodels/conversation/turns.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import { askedMountSubject } from "../../readmodels/task/subject.ts";
import { Standing, standingOf } from "../../readmodels/task/view.ts";
import { type Deciding, write } from "../operation.ts";
import { addMessage } from "../task/brief.ts";
import { newTask } from "../task/create.ts";
import { offer } from "../task/queue.ts";

/** Each message, and each claim, looks through all of them. */
const MOST_TURNS = 500;

/** A turn that is still open takes the message in, so that no reply ever misses what was said before it. */
async function join(turn: Task, text: string, scope: Deciding) {
  const asked = turn.status === "needs_you";
  const added = await addMessage(turn, { kind: asked ? "answer" : "note", text }, scope);
  return { taskId: turn.id, events: [added, ...(asked ? await offer(turn, scope.world) : [])] };
}

export const message = write({
  name: "agent.message",
  summary: "Say something to a mount, in a conversation of your own. One of its workers answers.",
  routes: ["POST /v0/mounts/:mount/turns"],
  access: "account",
  input: Fields({
    mount: MountReference,
    text: Type.String(),
    conversation: Type.Optional(Type.With(Uuid, { description: "A new one, unless given." })),
  }),
  output: Type.Object({
    ...Standing.properties,
    conversation_id: Uuid,
    coalesced: Type.Boolean({ description: "It joined a turn that was still open, and has that turn's id." }),
  }),
  on: { mount: askedMountSubject },
  guards: [hasItsAgent],
  prepare: ({ text }, { settings }) => assertText("text", text, settings),
  async decide({ input: { text, conversation }, subject: { mount } }, scope) {
    const { world, mint } = scope;
    const requesterId = scope.caller.accountId;
    const turns = conversation ? await turnsOf(conversation, world) : [];
    const [latest] = turns;
    if (conversation && (latest?.requesterId !== requesterId || latest.mountId !== mount.id))
      throw refuse("NOT_FOUND", `You have no conversation ${conversation} with this mount.`);
    const coalesced = latest !== undefined && !FINISHED.includes(latest.status);
    if (!coalesced && turns.length >= MOST_TURNS)
      throw invalid("conversation", `has reached the limit of ${MOST_TURNS} turns; begin another`);

    const conversation_id = conversation ?? mint.id();
    const wanted = { requesterId, instructions: text, source: TURN_SOURCE + conversation_id };
    const { taskId, events } = await (coalesced ? join(latest, text, scope) : newTask(mount, wanted, scope));
    return {
      events,
      answer: async () => ({ ...(await standingOf(world, taskId)), conversation_id, coalesced }),
    };
  },
});
