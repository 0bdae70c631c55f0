import { Account } from "../../domain/account/state.ts";
import { Agent } from "../../domain/agent/state.ts";
import { ProposalMade } from "../../domain/approval/events.ts";
import { Proposal } from "../../domain/approval/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import { Contact } from "../../domain/contact/state.ts";
import { EffectStarted } from "../../domain/effect/events.ts";
import { Outbox } from "../../domain/effect/state.ts";
import type { Entity } from "../../domain/entity.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Folder } from "../../domain/folder/state.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Run } from "../../domain/run/state.ts";
import { Schedule } from "../../domain/schedule/state.ts";
import { SessionSummarized } from "../../domain/session/events.ts";
import { Surface } from "../../domain/surface/state.ts";
import { Row } from "../../domain/table/state.ts";
import { TaskRun } from "../../domain/task/run.ts";
import { Brief, Task } from "../../domain/task/state.ts";
import { Team } from "../../domain/team/state.ts";
import { Message, Ref, Thread } from "../../domain/thread/state.ts";
import { Note, NoteLink } from "../../domain/workspace/note.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import { accountSubject } from "../account/subject.ts";
import { ownAgentSubject } from "../agent/subject.ts";
import { proposalSubject } from "../approval/subject.ts";
import { artifactSubject } from "../artifact/subject.ts";
import { connectionSubject } from "../connection/subject.ts";
import { contactSubject } from "../contact/subject.ts";
import { folderSubject } from "../folder/subject.ts";
import { mountSubject } from "../mount/subject.ts";
import { overseenRunSubject } from "../run/subject.ts";
import { scheduleSubject } from "../schedule/subject.ts";
import type { Subject } from "../subject.ts";
import { surfaceSubject } from "../surface/subject.ts";
import { taskSubject } from "../task/subject.ts";
import { teamSubject } from "../team/subject.ts";
import { threadSubject } from "../thread/subject.ts";
import { workspaceSubject } from "../workspace/subject.ts";

/** A kind of entity that a replay shows, to whoever can find its subject today. */
interface Shown {
  entity: Entity;
  subject: Subject;
  /** For a part of the subject: the field in which each of its events names the subject. */
  within?: string;
  name?: string;
}

const ownAccountSubject: Subject<Account> = {
  ...accountSubject,
  find: async (id, { world, caller }) => (id === caller.accountId ? world.get(Account, id) : undefined),
};

/**
 * An event's data is shown only if it evolves one of these. That is how keys, logins, sessions, credentials and
 * whatever else holds a secret stay out of a replay without having to be named.
 */
export const SHOWN: Shown[] = [
  { entity: Artifact, subject: artifactSubject },
  { entity: Version, subject: artifactSubject, within: "artifactId" },
  { entity: Row, subject: artifactSubject, within: "tableId" },
  { entity: Folder, subject: folderSubject },
  { entity: Thread, subject: threadSubject },
  { entity: Message, subject: threadSubject, within: "threadId" },
  { entity: Ref, subject: threadSubject, within: "threadId" },
  { entity: Agent, subject: ownAgentSubject },
  { entity: Mount, subject: mountSubject },
  { entity: Outbox, subject: mountSubject, name: "outbox" },
  { entity: Proposal, subject: proposalSubject },
  { entity: Workspace, subject: workspaceSubject },
  { entity: Note, subject: workspaceSubject, within: "workspaceId" },
  { entity: NoteLink, subject: workspaceSubject, within: "workspaceId" },
  { entity: Task, subject: taskSubject },
  { entity: Brief, subject: taskSubject, within: "taskId" },
  { entity: TaskRun, subject: taskSubject, within: "taskId" },
  { entity: Schedule, subject: scheduleSubject },
  { entity: Surface, subject: surfaceSubject },
  { entity: Team, subject: teamSubject },
  { entity: Contact, subject: contactSubject },
  { entity: Account, subject: ownAccountSubject },
  { entity: Run, subject: overseenRunSubject },
];

/** It evolves its mount only so as to be erased with it, and is as private as its session. */
export const isShown = ({ type }: { type: string }) => type !== SessionSummarized.type;

export interface Named {
  subject: Subject;
  subjectId: string;
}

/** One entity that an event evolves, with the subject that it is or is a part of. */
export interface Touch extends Named {
  entity: Entity;
  /** What a replay calls its kind. */
  kind: string;
  id: string;
}

export const touchesOf = ({ type, data }: NewEvent): Touch[] =>
  SHOWN.flatMap(({ entity, subject, within, name = entity.kind }) =>
    entity.transitions
      .filter((transition) => transition.type === type && isShown(transition))
      .map((transition) => transition.id(data))
      .map((id) => ({ entity, kind: name, id, subject, subjectId: within ? `${data[within]}` : id })),
  );

/** What must all be visible for an event's data to be. A call holds its connection's address and default headers. */
export function gatesOf(event: NewEvent): Named[] {
  const subjectId =
    [EffectStarted.type, ProposalMade.type].includes(event.type) && Object(event.data.request).connectionId;
  return [...touchesOf(event), ...(subjectId ? [{ subject: connectionSubject, subjectId }] : [])];
}

export const subjectOf = ({ subject, subjectId }: Named) => `${subject.kind}:${subjectId}`;
