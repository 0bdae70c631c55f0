import Type from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import { type Content, EMPTY_CONTENT } from "../../domain/artifact/content.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { privateLayer } from "../../domain/memory/layers.ts";
import { createMount } from "../../domain/mount/create.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Fields, Line } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { AgentReference, agentSubject } from "../../readmodels/agent/subject.ts";
import { currentVersion } from "../../readmodels/artifact/content.ts";
import { mountOf } from "../../readmodels/mount/subject.ts";
import { MountView, mountView } from "../../readmodels/mount/view.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { storeText } from "../artifact/store-text.ts";
import { materializeLayer } from "../memory/materialize.ts";
import { type Deciding, write } from "../operation.ts";

export const mount = write({
  name: "agent.mount",
  summary: "Deploy an agent, with a context and a private memory of its own.",
  routes: ["POST /v0/mounts"],
  access: "account",
  bulky: true,
  input: Fields({
    imprintSlug: AgentReference,
    name: Type.Optional(Line(100)),
    contextMd: Type.Optional(Type.String()),
  }),
  output: MountView,
  on: { imprintSlug: agentSubject },
  prepare: ({ contextMd }, scope) =>
    contextMd === undefined ? undefined : storeText("contextMd", contextMd, scope),
  async decide({ input, subject: agent, prepared: context }, scope) {
    const { world } = scope;
    const name = input.name === undefined ? null : oneLine("name", input.name);
    if (await mountOf(agent.id, name, scope)) {
      const which = name ? `a mount named ${name}` : "the default mount";
      throw refuse("MOUNT_NAME_TAKEN", `You already have ${which} of ${agent.slug}.`);
    }
    const { mountId, events } = await newMount(agent, { name, context }, scope);
    return { events, answer: async () => mountView(await referred(world, Mount, mountId), world) };
  },
});

/** The events of a new mount for the caller. Its context is the agent's starter unless one is given. */
export async function newMount(
  agent: Agent,
  { name, context }: { name: string | null; context?: Content },
  scope: Deciding<AccountCaller>,
) {
  const ownerId = scope.caller.accountId;
  const seed = context ?? (await starterOf(agent, scope.world));
  const { mountId, events } = createMount(agent, { ownerId, name, context: seed }, scope.mint);
  const memory = await materializeLayer(privateLayer(mountId, ownerId), agent, scope);
  return { mountId, events: [...events, ...memory] };
}

async function starterOf({ starterId }: Agent, world: World): Promise<Content> {
  if (!starterId) return EMPTY_CONTENT;
  const { text, blobId, sizeBytes, sha256 } = await currentVersion(world, starterId);
  return { text, blobId, sizeBytes, sha256 };
}
