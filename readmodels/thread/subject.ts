import { Reference } from "../../domain/schema.ts";
import { Thread } from "../../domain/thread/state.ts";
import type { Subject } from "../subject.ts";

export const ThreadReference = Reference("A thread's id.");

export const threadSubject: Subject<Thread> = {
  kind: "thread",
  async find(id, { world, caller }) {
    const thread = await world.get(Thread, id.toLowerCase());
    return thread?.members.some((member) => member === caller.accountId) ? thread : undefined;
  },
  id: (thread) => thread.id,
};
