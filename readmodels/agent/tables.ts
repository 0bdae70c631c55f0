import type { Agent } from "../../domain/agent/state.ts";
import { table } from "../table.ts";

export const agents = table<Agent>("agents", {
  columns: {
    id: "uuid",
    ownerId: "text",
    slug: "text",
    version: "integer",
    manifest: "json",
    brain: "json",
    starterId: "uuid",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(owner_id, slug)"],
});
