import { unchecked } from "../client/operations.ts";
import { command, type Group, integer, text } from "../command.ts";
import { inlineObject, inlineText } from "../files.ts";
import { exactlyOne, required } from "../parse.ts";
import { messagesText } from "./render.ts";

const send = command({
  summary:
    "Send a message to an account, which opens a thread, or in a thread. A body of - is standard input.",
  example: 'rip msg send "Please review" --to editor --intent request',
  args: ["body"],
  flags: {
    to: text("account", "The recipient's alias or id."),
    thread: text("id", "The thread to write in."),
    intent: text("intent", "One of propose, accept, reject, counter, inform, request, confirm."),
    type: text("type", "One of meeting, review, notification, status_update."),
    data: text("json", "An object to send along."),
  },
  async run({ args, flags, client }) {
    exactlyOne(flags, ["to", "thread"]);
    return client.call("msg.send", {
      thread: flags.thread,
      to: flags.to === undefined ? undefined : [flags.to],
      body: await inlineText(args.body),
      intent: unchecked(flags.intent),
      type: unchecked(flags.type),
      data: await inlineObject(flags.data, "data"),
    });
  },
  text: ({ sequence, thread_id }) => `Sent message #${sequence} in thread ${thread_id}`,
});

const list = command({
  summary: "Page through a thread's messages, oldest first.",
  example: "rip msg list --thread <id> --since 10",
  flags: {
    thread: text("id", "The thread to read."),
    since: integer("sequence", "Only messages after this one."),
    limit: integer("n", "How many; 50 unless given, and 200 at most."),
  },
  run: ({ flags: { thread, since, limit }, client }) =>
    client.call("msg.list", { thread: required(thread, "thread"), since_sequence: since, limit }),
  text: messagesText,
});

export const msg: Group = { send, list };
