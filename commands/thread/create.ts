import Type from "typebox";
import { Fields, Line } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { MAX_MEMBERS } from "../../domain/thread/collaborators.ts";
import { GREETER, GREETING } from "../../domain/thread/greeter.ts";
import { addRefs } from "../../domain/thread/refs.ts";
import { open, send } from "../../domain/thread/send.ts";
import { AccountReference } from "../../readmodels/account/subject.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { threadSubject } from "../../readmodels/thread/subject.ts";
import { ThreadView, threadView } from "../../readmodels/thread/view.ts";
import { write } from "../operation.ts";
import { assertFits, draftProperties } from "./draft.ts";
import { recipients } from "./recipients.ts";
import { Refs, targetsOf } from "./refs.ts";

export const createThread = write({
  name: "thread.create",
  summary: "Open a thread with some accounts or a whole team, with or without a first message.",
  routes: ["POST /v0/threads"],
  access: "account",
  input: Fields({
    collaborators: Type.Optional(Type.Array(AccountReference, { maxItems: MAX_MEMBERS })),
    team: Type.Optional(TeamReference),
    message: Type.Optional(Fields(draftProperties)),
    refs: Type.Optional(Refs),
    metadata: Type.Optional(
      Fields({ title: Type.Optional(Line(300)), tour_welcome: Type.Optional(Type.Boolean()) }),
    ),
  }),
  output: ThreadView,
  on: { team: teamSubject },
  prepare({ message, metadata }, scope) {
    if (message) assertFits(message, scope);
    return { title: metadata?.title && oneLine("title", metadata.title) };
  },
  async decide({ input, subject: team, prepared: { title } }, scope) {
    const { world, caller, mint } = scope;
    const { collaborators = [], message, refs = [], metadata } = input;
    const greets = metadata?.tour_welcome;
    const others = await recipients(world, greets ? [...collaborators, GREETER.alias] : collaborators);
    const { thread, events } = open({ createdBy: caller.accountId, others: others.ids, team, title }, mint);
    events.push(...addRefs(thread.id, [], await targetsOf(refs, scope), mint).events);
    if (message) events.push(...send(thread, message, mint).events);
    if (greets) {
      const after = { ...thread, lastSequence: message ? 1 : 0 };
      events.push(...send(after, { body: GREETING, intent: "inform" }, mint, GREETER.id).events);
    }
    return {
      events: [...others.events, ...events],
      answer: async () => threadView(await resolve(threadSubject, thread.id, scope), scope),
    };
  },
});
