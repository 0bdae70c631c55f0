import { refuse } from "../errors.ts";
import type { NewEvent } from "../event.ts";
import type { Team } from "../team/state.ts";
import { CollaboratorAdded, CollaboratorLeft, ThreadDeleted } from "./events.ts";
import { GREETER } from "./greeter.ts";
import type { Thread } from "./state.ts";

/** Each message is delivered to every member, in the commit that stores it. */
export const MAX_MEMBERS = 200;

/** A thread with its team, while it has one: all that is needed to say who takes part. */
export type TeamedThread = Thread & { team?: Team };

type Roster = Pick<TeamedThread, "id" | "members" | "departed" | "team">;

export function collaboratorsOf({ members, departed, team }: Roster): string[] {
  if (!team) return members;
  return [...new Set([...team.members.filter((id) => !departed.includes(id)), ...members])];
}

export function assertRoomFor(members: number): void {
  if (members > MAX_MEMBERS)
    throw refuse("THREAD_FULL", `A thread has at most ${MAX_MEMBERS} collaborators.`);
}

export function addCollaborator(thread: Roster, collaboratorId: string): NewEvent[] {
  if (collaboratorsOf(thread).includes(collaboratorId)) return [];
  const throughTeam = thread.team?.members.includes(collaboratorId) ?? false;
  if (!throughTeam) assertRoomFor(thread.members.length + 1);
  return [CollaboratorAdded.of({ threadId: thread.id, collaboratorId, throughTeam })];
}

/** The last to leave deletes the thread, unless a team or an artifact still leads to it. */
export function leave(thread: TeamedThread, collaboratorId: string) {
  const { id: threadId, members, team, artifactId } = thread;
  const deleted = !team && !artifactId && members.every((id) => id === collaboratorId || id === GREETER.id);
  const left = collaboratorsOf(thread).includes(collaboratorId)
    ? [CollaboratorLeft.of({ threadId, collaboratorId })]
    : [];
  return { deleted, events: deleted ? [...left, ThreadDeleted.of({ threadId })] : left };
}
