import type { Star } from "../../domain/artifact/star.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { Version } from "../../domain/artifact/version.ts";
import { table } from "../table.ts";

export const artifacts = table<Artifact>("artifacts", {
  columns: {
    id: "uuid",
    ownerId: "text",
    type: "text",
    alias: "text",
    visibility: "text",
    publicAsset: "boolean",
    attachedTo: "text",
    teamIds: "jsonb",
    placements: "jsonb",
    folderId: "uuid",
    parentId: "uuid",
    title: "text",
    description: "text",
    metadata: "json",
    creatorContext: "text",
    inputReferences: "json",
    revision: "integer",
    mimeType: "text",
    currentVersionId: "uuid",
    lastVersion: "integer",
    versionCount: "integer",
    columns: "json",
    strict: "boolean",
    lastRow: "bigint",
    rowCount: "bigint",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
    archivedAt: "timestamptz",
  },
  key: ["id"],
  indexes: [
    "(alias, owner_id) where alias is not null",
    "using gin (team_ids) with (fastupdate = off) where team_ids <> '[]'",
    "using gin (placements) with (fastupdate = off) where placements <> '{}'",
    "(owner_id, updated_at, id) where attached_to is null",
    "(attached_to) where attached_to is not null",
    "(folder_id, updated_at, id) where folder_id is not null",
  ],
});

export const versions = table<Version>("versions", {
  columns: {
    id: "uuid",
    artifactId: "uuid",
    version: "integer",
    type: "text",
    mimeType: "text",
    text: "text",
    blobId: "text",
    sizeBytes: "bigint",
    sha256: "text",
    description: "text",
    creatorContext: "text",
    copyOf: "uuid",
    createdBy: "text",
    actor: "text",
    createdAt: "timestamptz",
    redactedAt: "timestamptz",
    redactionReason: "text",
  },
  key: ["id"],
  blobField: "blobId",
  indexes: [
    "(artifact_id, version)",
    "(blob_id) where blob_id is not null",
    "(created_by) where blob_id is not null",
  ],
});

export const stars = table<Star>("stars", {
  columns: { id: "text", accountId: "text", artifactId: "uuid", starredAt: "timestamptz" },
  key: ["id"],
  indexes: ["(account_id, starred_at, artifact_id)", "(artifact_id)"],
});
