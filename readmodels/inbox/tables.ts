import { raw } from "sql-template-tag";
import type { SubjectType } from "../../domain/inbox/events.ts";
import { table } from "../table.ts";

/** A `Cursor`, with the latest arrival. A row that is put leaves alone the fields that it has as null. */
export interface InboxEntry {
  accountId: string;
  subjectType: SubjectType;
  subjectId: string;
  arrived: number;
  cleared: number | null;
  clearedBefore: number | null;
  /** The log position of the latest arrival. */
  position: number | null;
  arrivedAt: string | null;
  /** The sequence of the latest message from another. */
  sequence: number | null;
}

const UNREAD = "arrived > coalesce(cleared, 0)";

/** A condition on `inbox`, spelled as its index is. */
export const isUnread = raw(UNREAD);

export const inbox = table<InboxEntry>("inbox", {
  columns: {
    accountId: "text",
    subjectType: "text",
    subjectId: "uuid",
    arrived: "bigint",
    cleared: "bigint",
    clearedBefore: "bigint",
    position: "bigint",
    arrivedAt: "timestamptz",
    sequence: "bigint",
  },
  key: ["subjectId", "accountId"],
  merge: {
    arrived: "sum",
    cleared: "latest",
    clearedBefore: "latest",
    position: "latest",
    arrivedAt: "latest",
    sequence: "latest",
  },
  // Only what is unread is indexed, so a read costs the same however much has been cleared.
  indexes: [`(account_id, subject_type, arrived_at, position) where ${UNREAD}`],
});
