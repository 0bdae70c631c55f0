import { partOf } from "../../domain/agent/parts.ts";
import { contentOf } from "../../domain/artifact/content.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import type { NewEvent } from "../../domain/event.ts";
import { MemoryMade } from "../../domain/memory/events.ts";
import { sharedLayer } from "../../domain/memory/layers.ts";
import type { DeployedMount } from "../../domain/mount/rights.ts";
import type { Bindings, DeclaredBindings } from "../../domain/surface/binding.ts";
import { SurfaceDefaultSet, SurfaceStatusSet } from "../../domain/surface/events.ts";
import { createSurface } from "../../domain/surface/revise.ts";
import { oneLine } from "../../domain/text.ts";
import { currentVersion } from "../../readmodels/artifact/content.ts";
import { memoryIn } from "../../readmodels/memory/layers.ts";
import type { Deciding } from "../operation.ts";

/** The events that give whoever makes a mount a copy of each of its agent's surfaces. `memory` makes its memory. */
export async function shipSurfaces(mount: DeployedMount, memory: NewEvent[], scope: Deciding<AccountCaller>) {
  const { agent } = mount;
  const events: NewEvent[] = [];
  for (const { alias, title, bindings: declared = {}, default: isDefault } of agent.manifest.surfaces ?? []) {
    const starter = partOf(agent, "surface", alias);
    if (!starter) continue;
    const page = {
      title: oneLine("title", title?.trim() || alias),
      description: null,
      bindings: bound(declared, mount, await memoryTexts(mount, memory, scope)),
      content: contentOf(await currentVersion(scope.world, starter.artifactId)),
    };
    const made = createSurface({ ownerId: scope.caller.accountId, mountId: mount.id }, page, scope.mint);
    const { surfaceId } = made;
    events.push(...made.events, SurfaceStatusSet.of({ surfaceId, status: "published" }));
    if (isDefault) events.push(SurfaceDefaultSet.of({ surfaceId, isDefault }));
  }
  return events;
}

/** The ids of the mount's memory artifacts, by logical alias. Only the agent's shared ones exist yet. */
async function memoryTexts({ agent }: DeployedMount, memory: NewEvent[], { world }: Deciding) {
  const { texts } = await memoryIn(world, sharedLayer(agent), agent);
  const ids = new Map(texts.map(({ declared, artifact }) => [declared.logicalAlias, artifact?.id]));
  for (const { type, data } of memory)
    if (type === MemoryMade.type && data.kind === "artifact") ids.set(`${data.slug}`, `${data.artifactId}`);
  return ids;
}

/** A personal mount has no team's memory, and so goes without a binding to it. */
function bound(declared: DeclaredBindings, mount: DeployedMount, texts: Map<string, string | undefined>) {
  const bindings: Bindings = {};
  for (const [key, binding] of Object.entries(declared)) {
    if (binding.kind === "mount_table") {
      bindings[key] = { ...binding, mountId: mount.id };
      continue;
    }
    const artifactId = binding.kind === "mount_context" ? mount.contextId : texts.get(binding.logicalAlias);
    if (artifactId) bindings[key] = { kind: "artifact", artifactId, permissions: binding.permissions };
  }
  return bindings;
}
