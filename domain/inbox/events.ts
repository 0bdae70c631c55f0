import Type, { type Static } from "typebox";
import { event } from "../event.ts";
import { Count, Uuid } from "../schema.ts";

export const SubjectType = Type.Enum(["thread", "artifact"]);
export type SubjectType = Static<typeof SubjectType>;

/** Moves an account's cursor in one entry, which counts the arrivals there that it has acknowledged. */
const move = { accountId: Type.String(), subjectType: SubjectType, subjectId: Uuid, from: Count, to: Count };

export const InboxCleared = event("inbox.cleared", { structure: move });

export const InboxUncleared = event("inbox.uncleared", { structure: move });
