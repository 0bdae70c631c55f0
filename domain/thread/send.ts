import type { Mint } from "../mint.ts";
import type { JsonObject } from "../schema.ts";
import type { Team } from "../team/state.ts";
import { assertRoomFor, collaboratorsOf, type TeamedThread } from "./collaborators.ts";
import { type Intent, MessageSent, type MessageType, ThreadOpened } from "./events.ts";

export interface Draft {
  body: string;
  intent?: Intent;
  type?: MessageType;
  data?: JsonObject;
  in_reply_to?: string;
  on_version_id?: string;
  crossed?: true;
}

/** As much of a thread as a message needs, which one that is only being opened has too. */
export type Destination = Pick<TeamedThread, "id" | "lastSequence" | "members" | "departed" | "team">;

export function send(thread: Destination, draft: Draft, mint: Mint, builtInSender?: string) {
  const receipt = { id: mint.id(), thread_id: thread.id, sequence: thread.lastSequence + 1 };
  const sent = MessageSent.of({
    threadId: thread.id,
    messageId: receipt.id,
    sequence: receipt.sequence,
    intent: draft.intent ?? null,
    type: draft.type ?? null,
    inReplyTo: draft.in_reply_to,
    versionId: draft.on_version_id,
    audience: thread.team && collaboratorsOf(thread),
    crossed: draft.crossed,
    builtInSender,
    body: draft.body,
    data: draft.data ?? null,
  });
  return { receipt, events: [sent] };
}

interface Opening {
  createdBy: string;
  others: string[];
  team?: Team;
  artifactId?: string;
  title?: string;
}

export function open({ createdBy, others, team, artifactId, title }: Opening, mint: Mint) {
  // The id of an artifact's comments opens them as the artifact's own id does.
  const threadId = artifactId ? mint.randomId() : mint.id();
  // Whoever is in the team takes part through it alone, the creator too, so that leaving it ends their access.
  const members = [...new Set([createdBy, ...others])].filter((id) => !team?.members.includes(id));
  assertRoomFor(members.length);
  const thread: Destination = { id: threadId, lastSequence: 0, members, departed: [], team };
  return {
    thread,
    events: [ThreadOpened.of({ threadId, createdBy, members, teamId: team?.id, artifactId, title })],
  };
}

/** Opens a thread with its first message. */
export function openWith(opening: Opening, draft: Draft, mint: Mint) {
  const opened = open(opening, mint);
  const { receipt, events } = send(opened.thread, draft, mint);
  return { receipt, events: [...opened.events, ...events] };
}

/** A message to accounts opens a new thread with them. */
export const sendTo = (senderId: string, recipientIds: string[], draft: Draft, mint: Mint) =>
  openWith({ createdBy: senderId, others: recipientIds }, draft, mint);
