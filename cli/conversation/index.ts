import type { Client } from "../client/client.ts";
import type { Input, Output } from "../client/operations.ts";
import { command, type Group, integer, type Result, text, toggle } from "../command.ts";
import { pageFlags } from "../file/cat.ts";
import { exactlyOne, required } from "../parse.ts";
import { watchTask } from "../task/create.ts";
import { mountFlag, textFlags, textIn, waitFlag } from "../task/flags.ts";
import { claimOf } from "../task/work.ts";
import { instructionsText, sentText, turnText } from "./render.ts";

const wait = waitFlag("Wait this long for the reply. The turn goes on regardless.");

async function resultOf(input: Input<"agent.message-result">, seconds: number | undefined, client: Client) {
  const watched = seconds === undefined ? undefined : await watchTask(client, input.message, seconds);
  const answer = await client.call("agent.message-result", input);
  return { ...answer, data: { ...answer.data, timed_out: watched?.data.timed_out } };
}

const message = command({
  summary: "Say something to a mount, in a conversation of your own.",
  example: "rip agent message --mount research-desk --text 'What did we learn this week?' --wait 120",
  flags: {
    mount: mountFlag,
    text: textFlags("The message").text,
    "instructions-file": text("path", "A file that holds it."),
    conversation: text("id", "The conversation to go on with; a new one unless given."),
    wait,
  },
  prints: "text",
  async run({ flags, client }): Promise<Result<Output<"agent.message"> | Output<"agent.message-result">>> {
    const sent = await client.call("agent.message", {
      mount: required(flags.mount, "mount"),
      text: await textIn(flags, "text", "instructions-file"),
      conversation: flags.conversation,
    });
    if (flags.wait === undefined) return sent;
    // Whatever ends the wait, the id has been told.
    console.error(`Message ${sent.data.id}`);
    const { data, position } = await resultOf({ message: sent.data.id }, flags.wait, client);
    return { ...sent, position, data };
  },
  text: (data) => ("reply" in data ? turnText(data) : sentText(data)),
});

const messageResult = command({
  summary: "Print a mount's reply, and what the turn really saved.",
  example: "rip agent message-result <message> --wait 120",
  args: ["message"],
  flags: {
    conversation: text("id", "Refuse a message that is not in this conversation."),
    ...pageFlags,
    wait,
  },
  prints: "text",
  run({
    args,
    flags: { wait: seconds, "max-chars": max_chars, "source-version": source_version, ...flags },
    client,
  }) {
    return resultOf({ ...args, ...flags, max_chars, source_version }, seconds, client);
  },
  text: turnText,
});

const instructions = command({
  summary: "Show the instructions that go with your messages to a mount.",
  example: "rip agent instructions --mount research-desk",
  flags: { mount: mountFlag },
  prints: "text",
  run: ({ flags, client }) => client.call("agent.instructions", { mount: required(flags.mount, "mount") }),
  text: instructionsText,
});

const wordingFlags = {
  ...textFlags("The whole of the instructions"),
  "expected-revision": integer("n", "Refuse if they are no longer at this revision."),
};

const wordingIn = async (flags: { "expected-revision"?: number }) => ({
  text: await textIn(flags, "text"),
  expected_revision: flags["expected-revision"],
});

const savedText = ({ revision }: Output<"agent.set-instructions">) =>
  `The instructions are at revision ${revision}.`;

const setInstructions = command({
  summary: "Replace the instructions that go with your messages.",
  example: "rip agent set-instructions --all-mounts --text 'Answer in British English.'",
  flags: {
    mount: mountFlag,
    "all-mounts": toggle("Those for every mount that you talk to."),
    ...wordingFlags,
  },
  prints: "text",
  async run({ flags, client }) {
    exactlyOne(flags, ["mount", "all-mounts"]);
    return client.call("agent.set-instructions", { mount: flags.mount, ...(await wordingIn(flags)) });
  },
  text: savedText,
});

const saveInstructions = command({
  summary: "As the worker of a turn, replace the instructions that its asker has for this mount.",
  example: "rip agent save-instructions --text 'Give figures in euros.'",
  args: ["task?"],
  flags: { run: text("id", "The run that the claim opened."), ...wordingFlags },
  prints: "text",
  run: async ({ args, flags, client }) =>
    client.call("agent.save-instructions", { ...claimOf(args.task, flags.run), ...(await wordingIn(flags)) }),
  text: savedText,
});

export const conversationCommands: Group = {
  message,
  "message-result": messageResult,
  instructions,
  "set-instructions": setInstructions,
  "save-instructions": saveInstructions,
};
