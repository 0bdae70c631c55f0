import Type, { type Static } from "typebox";
import { Agent } from "../../domain/agent/state.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { referred, type World } from "../scope.ts";

export const MountView = Type.Object({
  id: Uuid,
  name: Nullable(Type.String()),
  imprintSlug: Type.String(),
  imprintVersionAtCreate: Count,
  contextArtifactPublicId: Uuid,
  ownerAgentId: Type.String(),
  createdByAgentId: Type.String(),
  createdAt: Time,
});

export async function mountView(mount: Mount, world: World): Promise<Static<typeof MountView>> {
  return {
    id: mount.id,
    name: mount.name,
    imprintSlug: (await referred(world, Agent, mount.agentId)).slug,
    imprintVersionAtCreate: mount.agentVersion,
    contextArtifactPublicId: mount.contextId,
    ownerAgentId: mount.ownerId,
    createdByAgentId: mount.ownerId,
    createdAt: mount.createdAt,
  };
}
