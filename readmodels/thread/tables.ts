import type { Message, Ref, Thread } from "../../domain/thread/state.ts";
import { wordsColumn } from "../search/words.ts";
import { table } from "../table.ts";

export const threads = table<Thread>("threads", {
  columns: {
    id: "uuid",
    createdBy: "text",
    members: "jsonb",
    teamId: "uuid",
    departed: "jsonb",
    artifactId: "uuid",
    title: "text",
    state: "text",
    resolution: "json",
    lastSequence: "bigint",
    volley: "json",
    breaker: "json",
    retractedCount: "bigint",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  // Nothing that a message changes is indexed, so Postgres can rewrite the row and touch no index.
  indexes: [
    "using gin (members) with (fastupdate = off)",
    "(team_id) where team_id is not null",
    "(artifact_id) where artifact_id is not null",
    "(id) where breaker is not null",
  ],
});

/** A thread's place in one list: that of a member, or of its team. */
export interface Listing extends Pick<Thread, "state" | "updatedAt"> {
  threadId: string;
  /** An account's id, or a team's. */
  holder: string;
  /** Not all who read that list need take part in it. */
  restricted: boolean;
}

export const threadListings = table<Listing>("thread_listings", {
  columns: {
    threadId: "uuid",
    holder: "text",
    state: "text",
    restricted: "boolean",
    updatedAt: "timestamptz",
  },
  key: ["threadId", "holder"],
  indexes: ["(holder, state, updated_at, thread_id)"],
});

export const messages = table<Message>("messages", {
  columns: {
    id: "uuid",
    threadId: "uuid",
    sequence: "bigint",
    senderId: "text",
    operatorId: "uuid",
    actor: "text",
    intent: "text",
    type: "text",
    inReplyTo: "uuid",
    versionId: "uuid",
    body: "text",
    data: "json",
    redaction: "json",
    retractedAt: "timestamptz",
    createdAt: "timestamptz",
  },
  key: ["id"],
  computed: wordsColumn("body"),
  // The pending list may be long here, since `mergeWords` empties it.
  indexes: ["(thread_id, sequence)", "using gin (words)"],
});

export const threadRefs = table<Ref>("thread_refs", {
  columns: { id: "uuid", threadId: "uuid", artifactId: "uuid", url: "text" },
  key: ["id"],
  indexes: ["(thread_id)", "(artifact_id) where artifact_id is not null"],
});
