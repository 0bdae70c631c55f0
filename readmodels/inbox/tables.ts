import { table } from "../table.ts";

/** Where one account stands with one thread. */
export interface InboxEntry {
  accountId: string;
  subjectType: "thread";
  subjectId: string;
  /** The log position of the latest activity, whoever caused it. */
  position: number;
  /** How many messages have come from others. */
  received: number;
  /** The sequence of the latest of those. */
  lastReceived: number | null;
}

export const inbox = table<InboxEntry>("inbox", {
  columns: {
    accountId: "text",
    subjectType: "text",
    subjectId: "uuid",
    position: "bigint",
    received: "bigint",
    lastReceived: "bigint",
  },
  key: ["subjectId", "accountId"],
  merge: { received: "sum", lastReceived: "latest" },
  indexes: ["(account_id, subject_type, position)"],
});
