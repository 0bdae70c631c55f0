import { artifactIn } from "../artifact/reference.ts";
import { command } from "../command.ts";
import { draftFlags, draftOf, pageFlags, pageOf } from "./draft.ts";
import { messagesText, receiptText } from "./render.ts";

export const comment = command({
  summary: "Comment on an artifact, or on one of its versions. A message of - is standard input.",
  example: 'rip artifact comment report "Looks good" --intent accept',
  args: ["artifact", "message"],
  flags: draftFlags,
  run: async ({ args, flags, client }) =>
    client.call("artifact.comment", {
      artifact: artifactIn(args.artifact),
      ...(await draftOf(args.message, flags)),
    }),
  text: receiptText,
});

export const comments = command({
  summary: "Page through an artifact's comments, oldest first.",
  example: "rip artifact comments report --since 10",
  args: ["artifact"],
  flags: pageFlags,
  run: ({ args, flags, client }) =>
    client.call("artifact.comments", { artifact: artifactIn(args.artifact), ...pageOf(flags) }),
  text: messagesText,
});
