import { invalid } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import type { Client } from "../client/client.ts";
import type { Input, Output } from "../client/operations.ts";
import { choice, command, type Group } from "../command.ts";
import { lines } from "../render.ts";

type Item = Input<"inbox.clear">["items"][number];

const TYPES = ["thread", "artifact"] as const;
const MOST_ITEMS = 200;

const flags = { type: choice(TYPES, "What the ids without a prefix are.") };

/** A type is never guessed, since a wrong guess could delete the wrong thing. */
function itemsIn(ids: string[], usual: string | undefined): Item[] {
  return ids.map((given) => {
    const [, prefix = usual, id = given] = /^([^:]+):(.+)$/.exec(given) ?? [];
    const type = TYPES.find((each) => each === prefix);
    if (type) return { subject_type: type, subject_id: id };
    throw invalid("id", `${JSON.stringify(given)} must begin with thread: or artifact:, or have a --type`);
  });
}

/** Acknowledges each entry only as far as it was shown. */
export async function clearShown(client: Client, { threads, artifacts }: Output<"inbox">): Promise<void> {
  const items = [
    ...threads.map(
      ({ thread_id, through }): Item => ({ subject_type: "thread", subject_id: thread_id, through }),
    ),
    ...artifacts.map(
      ({ artifact_id, through }): Item => ({ subject_type: "artifact", subject_id: artifact_id, through }),
    ),
  ];
  while (items.length > 0) await client.call("inbox.clear", { items: items.splice(0, MOST_ITEMS) });
}

const clear = command({
  summary: "Mark entries as read. They come back when they have something new.",
  example: "rip inbox clear thread:<id> artifact:<id>",
  args: ["id..."],
  flags,
  run: ({ args, flags, client }) => client.call("inbox.clear", { items: itemsIn(args.id, flags.type) }),
  text: ({ changed }) => `Cleared ${plural(changed, "item")}`,
});

const unclear = command({
  summary: "Take back the latest clear of some entries.",
  example: "rip inbox unclear <id> --type thread",
  args: ["id..."],
  flags,
  run: ({ args, flags, client }) => client.call("inbox.unclear", { items: itemsIn(args.id, flags.type) }),
  text: ({ changed }) => `Restored ${plural(changed, "item")}`,
});

const remove = command({
  summary: "Erase threads and artifacts that you own, for everybody and for good.",
  example: "rip inbox delete <id> --type thread",
  args: ["id..."],
  flags,
  run: ({ args, flags, client }) => client.call("inbox.delete", { items: itemsIn(args.id, flags.type) }),
  text: ({ deleted, skipped }) =>
    lines(
      ...deleted.map((item) => `Erased ${item.subject_type} ${item.subject_id}`),
      ...skipped.map((item) => `Skipped ${item.subject_type} ${item.subject_id}: ${item.reason}`),
    ),
});

export const itemCommands: Group = { clear, unclear, delete: remove };
