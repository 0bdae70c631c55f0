import { Account } from "../../domain/account/state.ts";
import { Reference } from "../../domain/schema.ts";
import { linkAllows } from "../../domain/share/link.ts";
import { Team } from "../../domain/team/state.ts";
import { collaboratorsOf, type TeamedThread } from "../../domain/thread/collaborators.ts";
import { type AuthoredMessage, answersFor } from "../../domain/thread/guards.ts";
import { Message, Thread } from "../../domain/thread/state.ts";
import { artifactSubject } from "../artifact/subject.ts";
import type { Scope, World } from "../scope.ts";
import type { Subject } from "../subject.ts";

export const ThreadReference = Reference("A thread's id.");

export const withTeam = async (thread: Thread, world: World): Promise<TeamedThread> =>
  thread.teamId ? { ...thread, team: await world.get(Team, thread.teamId) } : thread;

/** The thread, whoever may see it. */
export async function findThread(world: World, id: string): Promise<TeamedThread | undefined> {
  const thread = await world.get(Thread, id.toLowerCase());
  return thread && withTeam(thread, world);
}

export const commentsOn = (world: World, artifactId: string) => world.one(Thread, { artifactId });

async function maySee(thread: TeamedThread, scope: Scope): Promise<boolean> {
  if (thread.artifactId) return (await artifactSubject.find(thread.artifactId, scope)) !== undefined;
  if (linkAllows(scope.caller, `thread:${thread.id}`)) return true;
  return collaboratorsOf(thread).some((id) => id === scope.caller.accountId);
}

export const threadSubject: Subject<TeamedThread> = {
  kind: "thread",
  async find(id, scope) {
    const thread = await findThread(scope.world, id);
    return thread && (await maySee(thread, scope)) ? thread : undefined;
  },
  id: (thread) => thread.id,
};

/** An author can take their words back even from a thread that they no longer see. */
export const messageSubject: Subject<AuthoredMessage> = {
  kind: "message",
  async find(id, scope) {
    const message = await scope.world.get(Message, id.toLowerCase());
    const thread = message && (await findThread(scope.world, message.threadId));
    if (!thread) return undefined;
    const sender = message.senderId ? await scope.world.get(Account, message.senderId) : undefined;
    const authored = { ...message, sender };
    return answersFor(authored, scope.caller) || (await maySee(thread, scope)) ? authored : undefined;
  },
  id: (message) => message.id,
};
