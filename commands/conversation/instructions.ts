import Type, { type Static, type TObject } from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { InstructionsBegun, InstructionsSet } from "../../domain/conversation/events.ts";
import { Instructions, instructionsId } from "../../domain/conversation/state.ts";
import { isTurn } from "../../domain/conversation/turn.ts";
import { assertFits, USUAL_BYTES } from "../../domain/memory/size.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { holdsClaim } from "../../domain/task/guards.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { askedMountSubject } from "../../readmodels/task/subject.ts";
import { write } from "../operation.ts";
import { ClaimFields, claimIn, inClaim } from "../task/working.ts";

const Wording = {
  text: Type.String({ description: "The whole of them. Empty text clears them." }),
  expected_revision: ExpectedRevision,
};

const Saved = Type.Object({ mount_id: Nullable(Uuid), revision: Count });

async function replace(
  whose: Pick<Instructions, "accountId" | "mountId">,
  { text, expected_revision }: Static<TObject<typeof Wording>>,
  { world, caller }: Scope<AccountCaller>,
) {
  assertFits("text", Buffer.byteLength(text), USUAL_BYTES);
  const present = await world.get(Instructions, instructionsId(whose));
  const revision = present?.revision ?? 0;
  assertRevision({ revision }, expected_revision);
  const answering = (revision: number) => () => ({ mount_id: whose.mountId, revision });
  if (text === (present?.text ?? "")) return { events: [], answer: answering(revision) };
  const set = InstructionsSet.of({ ...whose, authorId: caller.accountId, text });
  return { events: present ? [set] : [InstructionsBegun.of(whose), set], answer: answering(revision + 1) };
}

export const setInstructions = write({
  name: "agent.set-instructions",
  summary: "Replace the instructions that go with your messages to one mount, or without one to all.",
  routes: ["PUT /v0/mounts/:mount/instructions", "PUT /v0/instructions"],
  access: "account",
  input: Fields({ mount: Type.Optional(MountReference), ...Wording }),
  output: Saved,
  on: { mount: askedMountSubject },
  decide: ({ input, subject }, scope) =>
    replace({ accountId: scope.caller.accountId, mountId: subject?.mount.id ?? null }, input, scope),
});

export const saveInstructions = write({
  name: "agent.save-instructions",
  summary: "As the worker of a turn, replace the instructions that its asker has for this mount.",
  routes: ["PUT /v0/turns/:task/instructions"],
  ...inClaim,
  input: Fields({ ...ClaimFields, ...Wording }),
  output: Saved,
  guards: [...holdsClaim, isTurn],
  decide({ input, subject }, scope) {
    const { mountId } = claimIn(subject, input);
    return replace({ accountId: subject.task.requesterId, mountId }, input, scope);
  },
});
