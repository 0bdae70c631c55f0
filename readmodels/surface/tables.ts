import type { Surface, SurfaceRevision, Template } from "../../domain/surface/state.ts";
import { table } from "../table.ts";

export const surfaces = table<Surface>("surfaces", {
  columns: {
    id: "uuid",
    ownerId: "text",
    mountId: "uuid",
    status: "text",
    isDefault: "boolean",
    title: "text",
    description: "text",
    bindings: "json",
    revision: "integer",
    revisionId: "uuid",
    revisedAt: "timestamptz",
    lastValidation: "json",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(owner_id, updated_at)", "(mount_id) where mount_id is not null"],
});

export const surfaceRevisions = table<SurfaceRevision>("surface_revisions", {
  columns: {
    id: "uuid",
    surfaceId: "uuid",
    revision: "integer",
    title: "text",
    description: "text",
    bindings: "json",
    text: "text",
    blobId: "text",
    sizeBytes: "bigint",
    sha256: "text",
    createdBy: "text",
    createdAt: "timestamptz",
  },
  key: ["id"],
  blobField: "blobId",
  indexes: ["(surface_id, revision)", "(blob_id) where blob_id is not null"],
});

export const surfaceTemplates = table<Template>("surface_templates", {
  columns: {
    id: "uuid",
    agentId: "uuid",
    alias: "text",
    artifactId: "uuid",
    isDefault: "boolean",
    bindings: "json",
  },
  key: ["id"],
  indexes: ["(agent_id)"],
});
