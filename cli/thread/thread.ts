import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { command, type Group, integer, toggle } from "../command.ts";
import { clip, details, lines, listing, time } from "../render.ts";
import { messagesText } from "./render.ts";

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

const get = command({
  summary: "Show a thread and who is in it.",
  example: "rip thread get <id> --messages",
  args: ["id"],
  flags: {
    messages: toggle("Show its messages too."),
    limit: integer("n", "Show at most this many messages."),
  },
  async run({ args, flags, client }) {
    const found = await client.call("thread.get", { thread: args.id });
    const messages = flags.messages && (await allMessages(client, args.id, flags.limit));
    return { ...found, data: { ...found.data, messages } };
  },
  text: ({ id, collaborators, message_count, updated_at, messages }) =>
    lines(
      details(`Thread ${id}`, {
        with: collaborators.map(({ alias, agent_id }) => alias ?? agent_id).join(", "),
        messages: message_count,
        updated: time(updated_at),
      }),
      messages && `\n${messagesText(messages)}`,
    ),
});

const list = command({
  summary: "List your threads, most recently active first.",
  example: "rip thread list --limit 10",
  flags: { limit: integer("n", "How many; 50 unless given, and 200 at most.") },
  run: ({ flags, client }) => client.call("thread.list", flags),
  text: ({ threads }) =>
    listing(
      ["THREAD", "MEMBERS", "UPDATED", "LAST MESSAGE"],
      threads.map((each) => [
        each.thread_id,
        each.collaborator_count,
        time(each.updated_at),
        clip(each.last_message_preview ?? "", 60),
      ]),
      "No threads.",
    ),
});

export const thread: Group = { get, list };
