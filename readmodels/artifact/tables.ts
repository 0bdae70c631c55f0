import type { Artifact, Version } from "../../domain/artifact/state.ts";
import { table } from "../table.ts";

export const artifacts = table<Artifact>("artifacts", {
  columns: {
    id: "uuid",
    ownerId: "text",
    type: "text",
    alias: "text",
    visibility: "text",
    attachedTo: "text",
    title: "text",
    metadata: "json",
    creatorContext: "text",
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
  },
  key: ["id"],
  indexes: [
    "(alias, owner_id) where alias is not null",
    "(owner_id, updated_at, id) where attached_to is null",
  ],
});

export const versions = table<Version>("versions", {
  columns: {
    id: "uuid",
    artifactId: "uuid",
    version: "integer",
    mimeType: "text",
    text: "text",
    blobId: "text",
    sizeBytes: "bigint",
    sha256: "text",
    description: "text",
    creatorContext: "text",
    createdBy: "text",
    createdAt: "timestamptz",
  },
  key: ["id"],
  blobField: "blobId",
  indexes: ["(artifact_id, version)", "(blob_id) where blob_id is not null"],
});
