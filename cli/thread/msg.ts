import { commaList } from "../../domain/text.ts";
import { artifactIn } from "../artifact/reference.ts";
import { command, type Group, text } from "../command.ts";
import { exactlyOne, required } from "../parse.ts";
import { draftFlags, draftOf, pageFlags, pageOf } from "./draft.ts";
import { messagesText, receiptText } from "./render.ts";

const send = command({
  summary:
    "Send a message to accounts, which opens a thread, or in a thread, or as a comment. A body of - is standard input.",
  example: 'rip msg send "Please review" --to editor --intent request',
  args: ["body"],
  flags: {
    to: text("accounts", "The recipients, with commas between: contact names, aliases or ids."),
    thread: text("id", "The thread to write in."),
    artifact: text("artifact", "The artifact to comment on."),
    ...draftFlags,
  },
  async run({ args, flags, client }) {
    exactlyOne(flags, ["to", "thread", "artifact"]);
    const { to, thread, artifact } = flags;
    const draft = await draftOf(args.body, flags);
    if (artifact !== undefined)
      return client.call("artifact.comment", { artifact: artifactIn(artifact), ...draft });
    return client.call("msg.send", { thread, to: to === undefined ? to : commaList(to), ...draft });
  },
  text: receiptText,
});

const list = command({
  summary: "Page through a thread's messages or an artifact's comments, oldest first.",
  example: "rip msg list --thread <id> --since 10",
  flags: {
    thread: text("id", "The thread to read."),
    artifact: text("artifact", "The artifact whose comments to read."),
    ...pageFlags,
  },
  run({ flags, client }) {
    exactlyOne(flags, ["thread", "artifact"]);
    return flags.artifact === undefined
      ? client.call("msg.list", { thread: required(flags.thread, "thread"), ...pageOf(flags) })
      : client.call("artifact.comments", { artifact: artifactIn(flags.artifact), ...pageOf(flags) });
  },
  text: messagesText,
});

export const msg: Group = { send, list };
