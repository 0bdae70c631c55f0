import { ThreadBreakerCleared, ThreadBreakerOpened } from "../breaker/events.ts";
import { type Breaker, opening } from "../breaker/state.ts";
import { type Volley, volleyAfter } from "../breaker/volley.ts";
import type { Actor } from "../caller.ts";
import { entity } from "../entity.ts";
import type { JsonObject } from "../schema.ts";
import {
  CollaboratorAdded,
  CollaboratorLeft,
  type Intent,
  MessageRedacted,
  MessageRestored,
  MessageRetracted,
  MessageSent,
  type MessageType,
  RefAdded,
  RefRemoved,
  ThreadClosed,
  ThreadDeleted,
  ThreadOpened,
  ThreadReopened,
  type ThreadState,
} from "./events.ts";

/** Every message rewrites this row, so what can grow, such as the refs, is kept apart from it. */
export interface Thread {
  id: string;
  /** Its owner. An artifact's comments belong to the artifact's owner, whoever wrote the first. */
  createdBy: string;
  /** The accounts that take part in their own right, and not through the team. */
  members: string[];
  teamId: string | null;
  /** Those who have left a team's thread, and so are not in it even while they are in the team. */
  departed: string[];
  /** The artifact whose comments these are. */
  artifactId: string | null;
  title: string | null;
  state: ThreadState;
  resolution: JsonObject | null;
  lastSequence: number;
  volley: Volley | null;
  breaker: Breaker | null;
  retractedCount: number;
  createdAt: string;
  updatedAt: string;
}

const without = (ids: string[], id: string) => ids.filter((other) => other !== id);

export const Thread = entity<Thread>("thread", {
  owner: (thread) => thread.createdBy,
  evolve: (on) => [
    on.create(ThreadOpened, "threadId", (data, { occurredAt }) => ({
      createdBy: data.createdBy,
      members: data.members,
      teamId: data.teamId ?? null,
      departed: [],
      artifactId: data.artifactId ?? null,
      title: data.title ?? null,
      state: "open",
      resolution: null,
      lastSequence: 0,
      volley: null,
      breaker: null,
      retractedCount: 0,
      createdAt: occurredAt,
      updatedAt: occurredAt,
    })),
    on.change(MessageSent, "threadId", ({ volley }, { sequence, crossed = false }, origin) => ({
      lastSequence: sequence,
      volley: volleyAfter(volley, crossed, origin),
      updatedAt: origin.occurredAt,
    })),
    on.change(ThreadBreakerOpened, "id", opening),
    on.change(ThreadBreakerCleared, "id", () => ({ breaker: null, volley: null })),
    on.change(MessageRetracted, "threadId", ({ retractedCount }) => ({ retractedCount: retractedCount + 1 })),
    on.change(MessageRestored, "threadId", ({ retractedCount }) => ({ retractedCount: retractedCount - 1 })),
    on.change(ThreadClosed, "threadId", (_thread, { resolution = null }, { occurredAt }) => ({
      state: "closed",
      resolution,
      updatedAt: occurredAt,
    })),
    on.change(ThreadReopened, "threadId", (_thread, _data, { occurredAt }) => ({
      state: "open",
      resolution: null,
      updatedAt: occurredAt,
    })),
    on.change(CollaboratorAdded, "threadId", ({ members, departed }, { collaboratorId, throughTeam }) => ({
      members: throughTeam ? members : [...members, collaboratorId],
      departed: without(departed, collaboratorId),
    })),
    on.change(CollaboratorLeft, "threadId", ({ members, departed, teamId }, { collaboratorId }) => ({
      members: without(members, collaboratorId),
      departed: teamId ? [...departed, collaboratorId] : departed,
    })),
    // These change nothing here, but they are the thread's: part of its past, and erased with it.
    on.change(RefAdded, "threadId", () => ({})),
    on.change(RefRemoved, "threadId", () => ({})),
    on.change(MessageRedacted, "threadId", () => ({})),
    on.change(ThreadDeleted, "threadId", () => null),
  ],
});

export interface Message {
  id: string;
  threadId: string;
  sequence: number;
  senderId: string | null;
  /** The person who wrote it, with the rights of the account `senderId`. */
  operatorId: string | null;
  actor: Actor;
  intent: Intent | null;
  type: MessageType | null;
  inReplyTo: string | null;
  versionId: string | null;
  body: string;
  data: JsonObject | null;
  redaction: { at: string; reason: string | null } | null;
  retractedAt: string | null;
  createdAt: string;
}

export const Message = entity<Message>("message", {
  evolve: (on) => [
    on.create(MessageSent, "messageId", (sent, origin) => ({
      threadId: sent.threadId,
      sequence: sent.sequence,
      senderId: sent.builtInSender ?? origin.accountId,
      operatorId: sent.builtInSender ? null : (origin.operatorId ?? null),
      actor: sent.builtInSender ? "daemon" : origin.actor,
      intent: sent.intent,
      type: sent.type,
      inReplyTo: sent.inReplyTo ?? null,
      versionId: sent.versionId ?? null,
      body: sent.body ?? "",
      data: sent.data ?? null,
      redaction: null,
      retractedAt: null,
      createdAt: origin.occurredAt,
    })),
    on.change(MessageRetracted, "messageId", (_message, _data, { occurredAt }) => ({
      intent: null,
      type: null,
      body: "",
      data: null,
      retractedAt: occurredAt,
    })),
    on.change(MessageRestored, "messageId", (_message, { intent, type, body = "", data = null }) => ({
      intent,
      type,
      body,
      data,
      retractedAt: null,
    })),
    on.change(MessageRedacted, "messageId", (_message, { reason = null }, { occurredAt }) => ({
      body: "",
      data: null,
      redaction: { at: occurredAt, reason },
    })),
  ],
});

/** A link from a thread to an artifact, or else to a URL. */
export interface Ref {
  id: string;
  threadId: string;
  artifactId: string | null;
  url: string | null;
}

export const Ref = entity<Ref>("thread_ref", {
  evolve: (on) => [
    on.create(RefAdded, "refId", ({ threadId, artifactId, url = null }) => ({ threadId, artifactId, url })),
    on.change(RefRemoved, "refId", () => null),
  ],
});
