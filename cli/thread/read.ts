import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, integer, text, toggle } from "../command.ts";
import { clip, lines, listing, time } from "../render.ts";
import { at } from "../replay/at.ts";
import { messagesText, threadText } from "./render.ts";

const PAGE = 200;

async function allMessages(client: Client, thread: string, most = Number.POSITIVE_INFINITY) {
  const messages: Output<"msg.list"> = [];
  for (;;) {
    const limit = Math.min(PAGE, most - messages.length);
    const { data: page } = await client.call("msg.list", {
      thread,
      since_sequence: messages.at(-1)?.sequence,
      limit,
    });
    messages.push(...page);
    if (page.length < limit || messages.length >= most) return messages;
  }
}

export const get = command({
  summary: "Show a thread, who is in it, and what it links.",
  example: "rip thread get <id> --messages",
  args: ["id"],
  flags: {
    messages: toggle("Show its messages too."),
    limit: integer("n", "Show at most this many messages."),
    at,
  },
  async run({ args, flags, client }) {
    const found = await client.call("thread.get", { thread: args.id, at: flags.at });
    const { message_count: sent } = found.data;
    const most = flags.at === undefined ? flags.limit : Math.min(flags.limit ?? sent, sent);
    const messages = flags.messages && (sent === 0 ? [] : await allMessages(client, args.id, most));
    return { ...found, data: { ...found.data, messages } };
  },
  text: (thread) => lines(threadText(thread), thread.messages && `\n${messagesText(thread.messages)}`),
});

export const list = command({
  summary: "List your threads, most recently active first.",
  example: "rip thread list --state open --limit 10",
  flags: {
    state: choice(["open", "closed"], "Only threads in this state."),
    team: text("team", "Only this team's threads."),
    limit: integer("n", "How many; 50 unless given, and 200 at most."),
    cursor: text("cursor", "Go on from the next_cursor of the page before."),
    offset: integer("n", "How many to pass over first."),
  },
  run: ({ flags, client }) => client.call("thread.list", flags),
  text: ({ threads, total, total_capped, next_cursor }) =>
    lines(
      listing(
        ["THREAD", "STATE", "MEMBERS", "UPDATED", "TITLE", "LAST MESSAGE"],
        threads.map((each) => [
          each.thread_id,
          each.state,
          each.collaborator_count,
          time(each.updated_at),
          clip(each.title ?? "", 30),
          clip(each.last_message_preview ?? "", 60),
        ]),
        "No threads.",
      ),
      total > threads.length && `${threads.length} of ${total_capped ? "over " : ""}${total}.`,
      next_cursor && `There are more: --cursor ${next_cursor}`,
    ),
});
