import Type, { type Static } from "typebox";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { referred, type World } from "../scope.ts";
import { held } from "./subject.ts";

const IdsBySlot = Type.Record(Type.String(), Uuid);

export const MountView = Type.Object({
  id: Uuid,
  shortId: Type.String(),
  name: Nullable(Type.String()),
  imprintId: Uuid,
  imprintSlug: Type.String(),
  imprintVersionAtCreate: Count,
  /** Whether the agent has been published again since it was mounted. */
  drifted: Type.Boolean(),
  contextArtifactPublicId: Uuid,
  ownerAgentId: Nullable(Type.String()),
  teamId: Nullable(Uuid),
  teamSlug: Nullable(Type.String()),
  createdByAgentId: Type.String(),
  imprintConfig: Nullable(JsonObject),
  workspaceBindings: IdsBySlot,
  connectionBindings: IdsBySlot,
  grantedConnectionIds: Type.Array(Uuid),
  a2a: Type.Boolean({ description: "It takes tasks over A2A." }),
  createdAt: Time,
  archivedAt: Nullable(Time),
  detachedAt: Nullable(Time),
});

export const mountView = (mount: HeldMount): Static<typeof MountView> => ({
  id: mount.id,
  shortId: mount.shortId,
  name: mount.name,
  imprintId: mount.agentId,
  imprintSlug: mount.agentSlug,
  imprintVersionAtCreate: mount.agentVersion,
  drifted: (mount.agent?.version ?? 0) > mount.agentVersion,
  contextArtifactPublicId: mount.contextId,
  ownerAgentId: mount.ownerId,
  teamId: mount.teamId,
  teamSlug: mount.team?.slug ?? null,
  createdByAgentId: mount.createdBy,
  imprintConfig: mount.imprintConfig,
  workspaceBindings: mount.workspaceSlots,
  connectionBindings: mount.connectionSlots,
  grantedConnectionIds: mount.grantedConnectionIds,
  a2a: mount.a2a,
  createdAt: mount.createdAt,
  archivedAt: mount.archivedAt,
  detachedAt: mount.detachedAt,
});

/** An answer that shows the mount as the command has left it. */
export const showingMount = (mountId: string, world: World) => async () =>
  mountView(await held(await referred(world, Mount, mountId), world));
