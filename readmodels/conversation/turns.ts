import Type, { type Static } from "typebox";
import { conversationOf, TURN_SOURCE } from "../../domain/conversation/turn.ts";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { jsonBytes } from "../../domain/settings.ts";
import { TaskRun } from "../../domain/task/run.ts";
import { Brief, Task } from "../../domain/task/state.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { BriefedTask, briefedTask } from "../task/view.ts";
import { PersonalInstructions, personalInstructions } from "./instructions.ts";

/** Newest first. It checks nobody's rights. */
export const turnsOf = async (conversationId: string, world: World) =>
  (await world.find(Task, { source: TURN_SOURCE + conversationId })).sort(
    (one, other) => other.position - one.position,
  );

/** Only a turn that is done has a reply. What an earlier run of it said was overtaken by a later message. */
export const replyOf = async ({ status, runId }: Task, world: World) =>
  status === "done" && runId ? (await referred(world, TaskRun, runId)).text : null;

const EarlierTurn = Type.Object({
  id: Uuid,
  message: Type.String(),
  follow_ups: BriefedTask.properties.messages,
  reply: Nullable(Type.String()),
});

export const ConversationBrief = Type.Object({
  id: Uuid,
  instructions: PersonalInstructions,
  earlier_turns: Type.Array(EarlierTurn, {
    description: "The latest that fit a message's limit, oldest first.",
  }),
  omitted_turns: Count,
});

/** What a worker is told besides the message. It is put together at each claim, so the log holds no text twice. */
export async function conversationBrief(
  task: Task,
  { world, settings }: Pick<Scope, "world" | "settings">,
): Promise<Static<typeof ConversationBrief> | undefined> {
  const id = conversationOf(task);
  if (!id) return undefined;
  const earlier = (await turnsOf(id, world)).filter(({ position }) => position < task.position);
  const told = [];
  let room = settings.limits.messageBytes;
  for (const each of earlier) {
    const { instructions, messages } = briefedTask(each, await referred(world, Brief, each.id));
    const turn = {
      id: each.id,
      message: instructions,
      follow_ups: messages,
      reply: await replyOf(each, world),
    };
    room -= jsonBytes(turn);
    if (room < 0) break;
    told.unshift(turn);
  }
  return {
    id,
    instructions: await personalInstructions(task.requesterId, task.mountId, world),
    earlier_turns: told,
    omitted_turns: earlier.length - told.length,
  };
}
