import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Uuid } from "../schema.ts";

export const AgentMounted = event("mount.created", {
  structure: {
    mountId: Uuid,
    agentId: Uuid,
    agentSlug: Type.String(),
    agentVersion: Type.Integer(),
    /** Exactly one of these two owns it. */
    ownerId: Nullable(Type.String()),
    teamId: Nullable(Uuid),
    createdBy: Type.String(),
    name: Nullable(Type.String()),
    contextId: Uuid,
    folderId: Uuid,
  },
});

export const MountRenamed = event("mount.renamed", {
  structure: { mountId: Uuid, name: Nullable(Type.String()) },
});

export const MountConfigured = event("mount.configured", {
  structure: { mountId: Uuid },
  content: { imprintConfig: Nullable(JsonObject) },
});

/** Whether it answers A2A. */
export const MountExposed = event("mount.exposed", { structure: { mountId: Uuid, a2a: Type.Boolean() } });

/** Null unbinds the slot. */
export const WorkspaceSlotSet = event("mount.workspace_slot_set", {
  structure: { mountId: Uuid, slot: Type.String(), workspaceId: Nullable(Uuid) },
});

/** Null unbinds the slot. */
export const ConnectionSlotSet = event("mount.connection_slot_set", {
  structure: { mountId: Uuid, slot: Type.String(), connectionId: Nullable(Uuid) },
});

/** Replaces the whole set. */
export const ConnectionsGranted = event("mount.connections_granted", {
  structure: { mountId: Uuid, connectionIds: Type.Array(Uuid) },
});

export const WorkflowTableMade = event("mount.table_made", {
  structure: { mountId: Uuid, slug: Type.String(), tableId: Uuid },
});

export const PrivateFolderMade = event("mount.private_folder_made", {
  structure: { mountId: Uuid, accountId: Type.String(), folderId: Uuid },
});

/** An undo has taken back its making. It is left out of its owner's list until it is loaded again. */
export const MountArchived = event("mount.archived", { structure: { mountId: Uuid } });

export const MountUnarchived = event("mount.unarchived", { structure: { mountId: Uuid } });

/** Its agent was deleted by somebody else. What the mount holds stays with its owner. */
export const MountDetached = event("mount.detached", { structure: { mountId: Uuid } });

/** Its artifacts and folders have gone by then, each by an event of its own. */
export const Unmounted = event("mount.deleted", {
  structure: { mountId: Uuid },
  erases: ({ mountId }) => [{ subject: `mount:${mountId}` }],
});
