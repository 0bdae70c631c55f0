import type { Guard } from "../guard.ts";
import type { MountedTask } from "../task/guards.ts";
import type { Task } from "../task/state.ts";

/** A conversation is nothing but its turns: the tasks that have it as their source. */
export const TURN_SOURCE = "conversation:";

export const conversationOf = ({ source }: Pick<Task, "source">) =>
  source?.startsWith(TURN_SOURCE) ? source.slice(TURN_SOURCE.length) : undefined;

export const isTurn: Guard<MountedTask> = {
  code: "FORBIDDEN",
  holds: "The task is a turn of a conversation.",
  blocks: ({ task }) =>
    !conversationOf(task) && "Only a turn of a conversation may save its asker's instructions.",
};
