import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Uuid } from "../schema.ts";
import { Content } from "./content.ts";
import { ARTIFACT_TYPES, VISIBILITIES } from "./kinds.ts";

export const ArtifactPublished = event("artifact.published", {
  structure: {
    artifactId: Uuid,
    ownerId: Type.String(),
    type: Type.Enum(ARTIFACT_TYPES),
    alias: Nullable(Type.String()),
    visibility: Type.Enum(VISIBILITIES),
    /** The agent or mount, as `kind:id`, that the artifact belongs to. Such artifacts are left out of lists. */
    attachedTo: Nullable(Type.String()),
  },
  content: { title: Type.String(), metadata: Nullable(JsonObject), creatorContext: Nullable(Type.String()) },
});

export const VersionAdded = event("artifact.version_added", {
  structure: {
    artifactId: Uuid,
    versionId: Uuid,
    version: Type.Integer(),
    type: Type.Enum(ARTIFACT_TYPES),
    mimeType: Type.String(),
  },
  content: {
    content: Content,
    description: Nullable(Type.String()),
    creatorContext: Nullable(Type.String()),
  },
  blobs: ({ content }) => (content?.blobId ? [{ id: content.blobId, sha256: content.sha256 }] : []),
});
