import type { Mount } from "../../domain/mount/state.ts";
import { table } from "../table.ts";

export const mounts = table<Mount>("mounts", {
  columns: {
    id: "uuid",
    shortId: "text",
    agentId: "uuid",
    agentSlug: "text",
    agentVersion: "integer",
    ownerId: "text",
    teamId: "uuid",
    createdBy: "text",
    name: "text",
    contextId: "uuid",
    folderId: "uuid",
    privateFolders: "json",
    imprintConfig: "json",
    workspaceSlots: "json",
    connectionSlots: "json",
    grantedConnectionIds: "json",
    workflowTables: "json",
    policyIds: "json",
    breaker: "json",
    a2a: "boolean",
    createdAt: "timestamptz",
    archivedAt: "timestamptz",
    detachedAt: "timestamptz",
  },
  key: ["id"],
  indexes: [
    "(owner_id, agent_slug)",
    "(team_id, agent_slug)",
    "(agent_id)",
    "(short_id)",
    "(id) where breaker is not null",
  ],
});
