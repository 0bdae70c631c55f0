import type { NewEvent } from "../event.ts";
import { InboxCleared, InboxUncleared, type SubjectType } from "./events.ts";

/** Where one account stands with one thread or artifact. It is unread while `arrived` is past `cleared`. */
export interface Cursor {
  accountId: string;
  subjectType: SubjectType;
  subjectId: string;
  /** How many messages or versions have come from others. */
  arrived: number;
  /** How many of those the account has acknowledged. */
  cleared: number;
  /** What `cleared` was before the latest clear. */
  clearedBefore: number;
}

const move = ({ accountId, subjectType, subjectId, cleared }: Cursor, to: number) => ({
  accountId,
  subjectType,
  subjectId,
  from: cleared,
  to,
});

/** `through` is how many had arrived when the entry was shown, so that what came later stays unread. */
export function clear(cursor: Cursor, through = cursor.arrived): NewEvent[] {
  const to = Math.min(through, cursor.arrived);
  return to > cursor.cleared ? [InboxCleared.of(move(cursor, to))] : [];
}

export function unclear(cursor: Cursor): NewEvent[] {
  return cursor.clearedBefore < cursor.cleared ? [InboxUncleared.of(move(cursor, cursor.clearedBefore))] : [];
}
