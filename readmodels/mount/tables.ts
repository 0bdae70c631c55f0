import type { Mount } from "../../domain/mount/state.ts";
import { table } from "../table.ts";

export const mounts = table<Mount>("mounts", {
  columns: {
    id: "uuid",
    agentId: "uuid",
    agentVersion: "integer",
    ownerId: "text",
    name: "text",
    contextId: "uuid",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(owner_id, agent_id)"],
});
