import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { Count, Fields, JsonObject, Reference, Uuid } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { Intent, MessageType } from "../../domain/thread/events.ts";
import { send, sendTo } from "../../domain/thread/send.ts";
import { findAccount } from "../../readmodels/account/subject.ts";
import type { World } from "../../readmodels/scope.ts";
import { ThreadReference, threadSubject } from "../../readmodels/thread/subject.ts";
import { write } from "../operation.ts";

export const sendMessage = write({
  name: "msg.send",
  summary: "Send a message in a thread, or to accounts in a new one.",
  routes: ["POST /v0/threads/:thread/messages", "POST /v0/messages"],
  access: "account",
  input: Fields({
    thread: Type.Optional(ThreadReference),
    to: Type.Optional(Type.Array(Reference("An account's id or alias."), { minItems: 1, maxItems: 200 })),
    body: Type.String({ minLength: 1 }),
    intent: Type.Optional(Intent),
    type: Type.Optional(MessageType),
    data: Type.Optional(JsonObject),
  }),
  output: Type.Object({ id: Uuid, thread_id: Uuid, sequence: Count }),
  on: { thread: threadSubject },
  explains: ["thread"],
  prepare({ thread, to, body, data }, { settings }) {
    if (!thread === !to) throw invalid("to", thread ? "cannot be given with a thread" : "is required");
    assertWithin(settings.limits, "messageBytes", Buffer.byteLength(body), "body");
    if (data) assertWithin(settings.limits, "messageBytes", jsonBytes(data), "data");
  },
  async decide({ input, subject: thread }, { world, caller, mint }) {
    const { receipt, events } = thread
      ? send(thread, input, mint)
      : sendTo(caller.accountId, await recipientIds(world, input.to ?? []), input, mint);
    return { events, answer: () => receipt };
  },
});

function recipientIds(world: World, names: string[]): Promise<string[]> {
  return Promise.all(
    names.map(async (name) => {
      const account = await findAccount(world, name);
      if (!account) throw refuse("RECIPIENT_NOT_FOUND", `There is no account ${name}.`);
      return account.id;
    }),
  );
}
