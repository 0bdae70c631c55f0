import Type, { type Static } from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { Fields, Reference, Uuid } from "../../domain/schema.ts";
import { RefRemoved } from "../../domain/thread/events.ts";
import { mayArrange } from "../../domain/thread/guards.ts";
import { addRefs, MAX_REFS, type Target } from "../../domain/thread/refs.ts";
import { Ref } from "../../domain/thread/state.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { ThreadReference, threadSubject } from "../../readmodels/thread/subject.ts";
import { RefType, RefView, refView } from "../../readmodels/thread/view.ts";
import { write } from "../operation.ts";

export const Refs = Type.Array(
  Fields({ type: RefType, target_id: Type.String({ minLength: 1, maxLength: 2048 }) }),
  { maxItems: MAX_REFS },
);

/** The URL of an artifact on this server is a ref to the artifact. An artifact must be one that the caller can see. */
export function targetsOf(refs: Static<typeof Refs>, scope: Scope): Promise<Target[]> {
  const pages = `${scope.settings.publicUrl}/s/`;
  const artifact = async (reference: string) => ({
    artifactId: (await resolve(artifactSubject, reference, scope)).id,
    url: null,
  });
  return Promise.all(
    refs.map(async ({ type, target_id: target }, index) => {
      if (type === "artifact") return artifact(target);
      if (!/^https?:\/\/[^\s\p{Cc}]+$/iu.test(target) || !URL.canParse(target))
        throw invalid(["refs", index, "target_id"], "must be an http or https URL", "INVALID_REF");
      if (!target.startsWith(pages)) return { artifactId: null, url: target };
      return artifact(target.slice(pages.length).replace(/\/?([?#].*)?$/, ""));
    }),
  );
}

export const addThreadRefs = write({
  name: "thread.add-refs",
  summary: "Link artifacts or URLs to a thread. A link gives nobody access to a private artifact.",
  routes: ["POST /v0/threads/:thread/refs"],
  access: "account",
  input: Fields({ thread: ThreadReference, refs: Refs }),
  output: Type.Array(RefView),
  on: { thread: threadSubject },
  guards: [mayArrange],
  async decide({ input, subject: { id: threadId } }, scope) {
    const existing = await scope.world.find(Ref, { threadId });
    const { refs, events } = addRefs(threadId, existing, await targetsOf(input.refs, scope), scope.mint);
    return { events, answer: () => refs.map(refView) };
  },
});

export const removeThreadRef = write({
  name: "thread.remove-ref",
  summary: "Remove one of a thread's refs.",
  routes: ["DELETE /v0/threads/:thread/refs/:ref"],
  access: "account",
  input: Fields({ thread: ThreadReference, ref: Reference("A ref's id.") }),
  output: Type.Object({ thread_id: Uuid, ref_id: Uuid }),
  on: { thread: threadSubject },
  guards: [mayArrange],
  async decide({ input, subject: { id: threadId } }, { world }) {
    const ref = await world.get(Ref, input.ref.toLowerCase());
    if (ref?.threadId !== threadId) throw refuse("NOT_FOUND", `The thread has no ref ${input.ref}.`);
    return {
      events: [RefRemoved.of({ threadId, refId: ref.id })],
      answer: () => ({ thread_id: threadId, ref_id: ref.id }),
    };
  },
});
