import sql, { type Sql } from "sql-template-tag";
import { ArtifactDeleted, VersionAdded } from "../domain/artifact/events.ts";
import { Artifact } from "../domain/artifact/state.ts";
import { InboxCleared, InboxUncleared } from "../domain/inbox/events.ts";
import { ArtifactShared, MemberLeft } from "../domain/team/events.ts";
import { CollaboratorAdded, CollaboratorLeft, MessageSent, ThreadDeleted } from "../domain/thread/events.ts";
import { Thread } from "../domain/thread/state.ts";
import { grantedTo, sharedWith } from "../readmodels/artifact/grants.ts";
import { type InboxEntry, inbox, isUnread } from "../readmodels/inbox/tables.ts";
import { takesPart } from "../readmodels/thread/grants.ts";
import { placedWithTeam } from "../readmodels/workspace/grants.ts";
import { on, type Projecting, type Projection, type Rows } from "./projection.ts";

type Key = Pick<InboxEntry, "accountId" | "subjectType" | "subjectId">;

function arrive(key: Key, arrived: number, sequence: number | null, context: Projecting): void {
  const { rows, position, occurredAt: arrivedAt } = context;
  rows.put(inbox, { ...key, arrived, cleared: null, clearedBefore: null, position, arrivedAt, sequence });
}

/** What an operator does with an account's rights is news to that account too. */
const authorOf = ({ accountId, operatorId }: Projecting) => (operatorId ? null : accountId);

/** The sender's own entry is left alone: their message is not news to them, and reads nothing for them. */
const messageSent = on(MessageSent, ({ threadId, sequence, audience, builtInSender }, context) => {
  const senderId = builtInSender ?? authorOf(context);
  for (const accountId of audience ?? context.touched(Thread, threadId).members) {
    if (accountId !== senderId)
      arrive({ accountId, subjectType: "thread", subjectId: threadId }, 1, sequence, context);
  }
});

/** All that was said before is new to whoever is brought in. */
const collaboratorAdded = on(CollaboratorAdded, ({ threadId, collaboratorId: accountId }, context) => {
  const { lastSequence } = context.touched(Thread, threadId);
  if (lastSequence === 0 || accountId === authorOf(context)) return;
  const key: Key = { accountId, subjectType: "thread", subjectId: threadId };
  context.rows.remove(inbox, key);
  arrive(key, lastSequence, lastSequence, context);
});

const collaboratorLeft = on(CollaboratorLeft, ({ threadId, collaboratorId }, { rows }) =>
  rows.remove(inbox, { subjectId: threadId, accountId: collaboratorId }),
);

/** An artifact arrives for the members of some teams, except its author and its owner. */
function arriveInTeams(artifact: Artifact, teamIds: string[], onlyIf: Sql, context: Projecting): void {
  const { rows, position, occurredAt } = context;
  rows.run(
    inbox,
    sql`
      insert into inbox (account_id, subject_type, subject_id, arrived, position, arrived_at)
      select distinct account_id, 'artifact', ${artifact.id}::uuid, 1, ${position}::bigint, ${occurredAt}::timestamptz
      from team_members
      where team_id = any(${teamIds}) and account_id <> all(${[artifact.ownerId, authorOf(context) ?? ""]})
      on conflict (subject_id, account_id) do update
        set arrived = inbox.arrived + 1, position = excluded.position, arrived_at = excluded.arrived_at
        where ${onlyIf}`,
  );
}

const versionAdded = on(VersionAdded, ({ artifactId }, context) => {
  const artifact = context.touched(Artifact, artifactId);
  const { ownerId, teamIds, attachedTo } = artifact;
  if (attachedTo) return;
  if (ownerId !== authorOf(context))
    arrive({ accountId: ownerId, subjectType: "artifact", subjectId: artifactId }, 1, null, context);
  // One commit may both share an artifact and add its first version.
  if (teamIds.length > 0) arriveInTeams(artifact, teamIds, sql`inbox.position < excluded.position`, context);
});

/** A share counts as one new version, unless the artifact is unread already. */
const artifactShared = on(ArtifactShared, ({ artifactId, teamId }, context) => {
  const artifact = context.touched(Artifact, artifactId);
  if (!artifact.attachedTo) arriveInTeams(artifact, [teamId], sql`inbox.arrived = inbox.cleared`, context);
});

/** The ids of a team's threads, of the artifacts that it or its workspaces hold, and of their comments. */
const heldBy = (teamId: string) => sql`
  with shared as (select id from artifacts where ${sharedWith(teamId)} or ${placedWithTeam(teamId)})
  select id from threads where team_id = ${teamId} or artifact_id = any(array(table shared))
  union all table shared`;

/** Reads check access themselves. This only spares them from passing over what they can no longer show. */
const memberLeft = on(MemberLeft, ({ teamId, memberId }, { rows }) =>
  rows.run(
    inbox,
    sql`
      delete from inbox
      where subject_id = any(array(${heldBy(teamId)})) and account_id = ${memberId} and ${isUnread} and coalesce(
        (select ${takesPart(memberId)} from threads where id = subject_id),
        (select ${grantedTo(memberId)} from artifacts where id = subject_id)) is not true`,
  ),
);

const forget = (subjectId: string, rows: Rows) =>
  rows.run(inbox, sql`delete from inbox where subject_id = ${subjectId}`);

function moveCursor({ accountId, subjectType, subjectId }: Key, cleared: number, before: number, rows: Rows) {
  const unchanged = { arrived: 0, position: null, arrivedAt: null, sequence: null };
  rows.put(inbox, { accountId, subjectType, subjectId, cleared, clearedBefore: before, ...unchanged });
}

const reactions = [
  messageSent,
  collaboratorAdded,
  collaboratorLeft,
  versionAdded,
  artifactShared,
  memberLeft,
  on(ThreadDeleted, ({ threadId }, { rows }) => forget(threadId, rows)),
  on(ArtifactDeleted, ({ artifactId }, { rows }) => forget(artifactId, rows)),
  on(InboxCleared, (move, { rows }) => moveCursor(move, move.to, move.from, rows)),
  on(InboxUncleared, (move, { rows }) => moveCursor(move, move.to, move.to, rows)),
];

export const inboxProjections: Projection[] = [{ tables: [inbox], reactions }];
