import type { Input } from "../api/call.ts";
import { write } from "../api/queries.ts";
import { count } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";

export type Entry = Input<"inbox.clear">["items"][number];

/** The inbox is the account's own, so its agent no longer finds these there either. */
export async function clear(items: Entry[]): Promise<void> {
  await write("inbox.clear", { items });
  const subjects = items.map(({ subject_type, subject_id }) => ({ subject_type, subject_id }));
  toast(`Cleared ${count(items.length, "item")}.`, {
    undo: () => write("inbox.unclear", { items: subjects }),
  });
}
