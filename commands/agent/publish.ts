import Type from "typebox";
import { AgentPublished, AgentUnarchived } from "../../domain/agent/events.ts";
import type { Manifest } from "../../domain/agent/manifest.ts";
import type { Part } from "../../domain/agent/parts.ts";
import { createAgent, file, type Home, setListing, unfile } from "../../domain/agent/publish.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Folder } from "../../domain/folder/state.ts";
import { sharedLayer } from "../../domain/memory/layers.ts";
import { review, Submission } from "../../readmodels/agent/review.ts";
import { AgentView, showingAgent } from "../../readmodels/agent/view.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { materializeLayer } from "../memory/materialize.ts";
import { type Deciding, write } from "../operation.ts";

export const publish = write({
  name: "agent.publish",
  summary: "Publish an agent from its manifest, or the next version of one.",
  routes: ["POST /v0/agents"],
  access: "account",
  input: Submission,
  output: Type.Object({ ...AgentView.properties, warnings: Type.Array(Type.String()) }),
  async decide({ input }, scope) {
    const { world, mint } = scope;
    const { owner, current, parts, errors, warnings, ...reviewed } = await review(input, scope);
    if (errors[0]) throw refuse(errors[0].code, errors.map(({ message }) => message).join(" "), { errors });
    const manifest = reviewed.manifest as Manifest;
    const { home, events } = current
      ? { home: current, events: [] }
      : createAgent(owner, manifest.slug, null, mint);
    const listing = current ?? { id: home.id, listed: false, featured: null };
    return {
      events: [
        ...events,
        ...(current?.archivedAt ? [AgentUnarchived.of({ agentId: home.id })] : []),
        ...(await refiling(home, current?.parts ?? [], parts, world)),
        ...(await release(home, { version: (current?.version ?? 0) + 1, parts, manifest }, scope)),
        ...setListing(listing, { listed: input.publish, featured: input.isFeatured }),
      ],
      answer: async () => ({ ...(await showingAgent(home.id, world)()), warnings }),
    };
  },
});

/** A version of an agent, and the shared memory that it declares. */
export async function release(
  home: Home,
  version: Pick<Agent, "version" | "parts" | "manifest">,
  scope: Deciding,
): Promise<NewEvent[]> {
  const memory = await materializeLayer(sharedLayer(home), version, scope);
  return [AgentPublished.of({ agentId: home.id, ...version }), ...memory];
}

/** Files the agent's parts, but for those that another agent keeps, and takes out those that it has dropped. */
async function refiling(home: Home, before: Part[], after: Part[], world: World): Promise<NewEvent[]> {
  const events: NewEvent[] = [];
  for (const id of new Set([...before, ...after].map(({ artifactId }) => artifactId))) {
    const artifact = await referred(world, Artifact, id);
    const folder = artifact.folderId ? await world.get(Folder, artifact.folderId) : undefined;
    if (after.some(({ artifactId }) => artifactId === id))
      events.push(
        ...file(artifact, folder && folder.kind !== "regular" ? { ...home, folderId: folder.id } : home),
      );
    else if (folder?.id === home.folderId && !artifact.attachedTo) events.push(...unfile(artifact));
  }
  return events;
}
