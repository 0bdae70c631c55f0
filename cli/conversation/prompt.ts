import { wrap } from "../../domain/session/wrap.ts";
import { plural } from "../../domain/text.ts";
import type { Output } from "../client/operations.ts";

type Claimed = NonNullable<Output<"task.claim">["task"]>;

const HOW = `The task is the latest turn of a private conversation, and what you print is your reply. Keep the conversation out of memory
that others share. To keep a standing wish of the asker's, run \`rip agent save-instructions --text <all of those for this mount>\`.
The asker is shown what was really saved.`;

export const messageText = ({ kind, text, account_id, from_person }: Claimed["messages"][number]) =>
  wrap("task-message", { kind, from: from_person ? "a person" : (account_id ?? "") }, text);

/** What comes before a turn's message in a prompt. A task that is no turn has none of it. */
export function conversationText({ conversation, requester_id }: Claimed): string[] {
  if (!conversation) return [];
  const { instructions, earlier_turns, omitted_turns } = conversation;
  return [
    HOW,
    ...Object.entries(instructions).flatMap(([scope, { text, revision, author_id }]) =>
      text ? wrap("personal-instructions", { scope, revision, from: author_id ?? "" }, text) : [],
    ),
    ...(omitted_turns > 0 ? [`Left out for length: the first ${plural(omitted_turns, "turn")}.`] : []),
    ...earlier_turns.flatMap(({ message, follow_ups, reply }) => [
      wrap("earlier-message", { from: requester_id }, message),
      ...follow_ups.map(messageText),
      wrap("earlier-reply", {}, reply),
    ]),
  ];
}
