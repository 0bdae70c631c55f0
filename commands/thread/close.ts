import { isDeepStrictEqual } from "node:util";
import Type from "typebox";
import { invalid } from "../../domain/errors.ts";
import { Fields, JsonObject } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { ThreadClosed, ThreadReopened, ThreadState } from "../../domain/thread/events.ts";
import { mayArrange } from "../../domain/thread/guards.ts";
import { resolve } from "../../readmodels/subject.ts";
import { ThreadReference, threadSubject } from "../../readmodels/thread/subject.ts";
import { ThreadView, threadView } from "../../readmodels/thread/view.ts";
import { write } from "../operation.ts";

const BARE = { closed: true };

export const closeThread = write({
  name: "thread.close",
  summary: "Close a thread to further messages, or reopen it with the state `open`.",
  routes: ["PATCH /v0/threads/:thread"],
  access: "account",
  input: Fields({ thread: ThreadReference, state: ThreadState, resolution: Type.Optional(JsonObject) }),
  output: ThreadView,
  on: { thread: threadSubject },
  guards: [mayArrange],
  prepare({ state, resolution }, { settings }) {
    if (resolution && state === "open") throw invalid("resolution", "can be given only to a closed thread");
    if (resolution) assertWithin(settings.limits, "messageBytes", jsonBytes(resolution), "resolution");
  },
  decide({ input: { state, resolution = BARE }, subject: thread }, scope) {
    const threadId = thread.id;
    // Closing again with nothing to say must not lose the resolution that is there.
    const saysNothingNew = [BARE, thread.resolution].some((known) => isDeepStrictEqual(known, resolution));
    const event =
      state === "open" ? ThreadReopened.of({ threadId }) : ThreadClosed.of({ threadId, resolution });
    return {
      events: state === thread.state && saysNothingNew ? [] : [event],
      answer: async () => threadView(await resolve(threadSubject, threadId, scope), scope),
    };
  },
});
