import Type, { type Static } from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { invalid } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { type Cursor, clear, unclear } from "../../domain/inbox/clear.ts";
import { Count, Fields, isUuid } from "../../domain/schema.ts";
import { cursorsOf } from "../../readmodels/inbox/entries.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { Item, Items } from "./items.ts";

const ShownItem = Fields({ ...Item.properties, through: Type.Optional(Count) });
type ShownItem = Static<typeof ShownItem>;

/** An item that is not in the caller's inbox is passed over, which tells nothing of whether it exists. */
async function moveCursors(
  items: ShownItem[],
  move: (cursor: Cursor, through?: number) => NewEvent[],
  { world, caller }: Scope<AccountCaller>,
): Promise<NewEvent[]> {
  const ids = items.map(({ subject_id: id }) => id.toLowerCase());
  const malformed = ids.findIndex((id) => !isUuid(id));
  if (malformed >= 0) throw invalid(["items", malformed, "subject_id"], "must be a UUID");
  const cursors = await cursorsOf(world, caller.accountId, ids);
  return cursors.flatMap((cursor) => {
    const item = items.find(
      ({ subject_type }, index) => subject_type === cursor.subjectType && ids[index] === cursor.subjectId,
    );
    return item ? move(cursor, item.through) : [];
  });
}

export const clearInbox = write({
  name: "inbox.clear",
  summary: "Mark entries of your inbox as read. They come back when they have something new.",
  routes: ["POST /v0/inbox/clear"],
  access: "account",
  input: Fields({ items: Items(ShownItem) }),
  output: Type.Object({ cleared: Type.Array(ShownItem), changed: Count }),
  async decide({ input: { items } }, scope) {
    const events = await moveCursors(items, clear, scope);
    return { events, answer: () => ({ cleared: items, changed: events.length }) };
  },
});

export const unclearInbox = write({
  name: "inbox.unclear",
  summary: "Take back the latest clear of some entries.",
  routes: ["DELETE /v0/inbox/clear"],
  access: "account",
  input: Fields({ items: Items(Item) }),
  output: Type.Object({ uncleared: Type.Array(Item), changed: Count }),
  async decide({ input: { items } }, scope) {
    const events = await moveCursors(items, unclear, scope);
    return { events, answer: () => ({ uncleared: items, changed: events.length }) };
  },
});
