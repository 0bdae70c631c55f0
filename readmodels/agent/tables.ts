import type { Agent } from "../../domain/agent/state.ts";
import { table } from "../table.ts";

export const agents = table<Agent>("agents", {
  columns: {
    id: "uuid",
    ownerId: "text",
    teamId: "uuid",
    slug: "text",
    version: "integer",
    manifest: "json",
    parts: "jsonb",
    listed: "boolean",
    featured: "integer",
    folderId: "uuid",
    parentId: "uuid",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
    archivedAt: "timestamptz",
    deletedAt: "timestamptz",
  },
  key: ["id"],
  indexes: [
    "(owner_id, slug)",
    "(team_id, slug) where team_id is not null",
    "(slug, listed)",
    "using gin (parts jsonb_path_ops)",
    "(featured desc nulls last, slug, id) where listed",
  ],
});
