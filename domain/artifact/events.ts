import Type from "typebox";
import { Actor } from "../caller.ts";
import { event } from "../event.ts";
import { JsonObject, Nullable, Uuid } from "../schema.ts";
import { blobsOf, Content } from "./content.ts";
import { ARTIFACT_TYPES, VERSION_TYPES, VISIBILITIES } from "./kinds.ts";

export const ArtifactPublished = event("artifact.published", {
  structure: {
    artifactId: Uuid,
    ownerId: Type.String(),
    type: Type.Enum(ARTIFACT_TYPES),
    alias: Nullable(Type.String()),
    visibility: Type.Enum(VISIBILITIES),
    /** The agent or mount, as `kind:id`, that the artifact belongs to. Such artifacts are left out of lists. */
    attachedTo: Nullable(Type.String()),
    folderId: Nullable(Uuid),
    /** The artifact that this one builds on, or was forked from. */
    parentId: Nullable(Uuid),
  },
  content: {
    title: Type.String(),
    metadata: Nullable(JsonObject),
    creatorContext: Nullable(Type.String()),
    inputReferences: Type.Array(Type.String()),
  },
});

export const VersionAdded = event("artifact.version_added", {
  structure: {
    artifactId: Uuid,
    versionId: Uuid,
    version: Type.Integer(),
    type: Type.Enum(VERSION_TYPES),
    mimeType: Type.String(),
    /** An undo has restored the content of another version, whose author it keeps. */
    copy: Type.Optional(Type.Object({ of: Uuid, createdBy: Nullable(Type.String()), actor: Actor })),
  },
  content: {
    content: Content,
    description: Nullable(Type.String()),
    creatorContext: Nullable(Type.String()),
  },
  blobs: blobsOf,
});

/** Sets the fields that it has, and leaves the others. */
export const ArtifactPatched = event("artifact.patched", {
  structure: {
    artifactId: Uuid,
    alias: Type.Optional(Nullable(Type.String())),
    visibility: Type.Optional(Type.Enum(VISIBILITIES)),
  },
  content: {
    title: Type.Optional(Type.String()),
    description: Type.Optional(Nullable(Type.String())),
    metadata: Type.Optional(Nullable(JsonObject)),
  },
});

export const ArtifactMoved = event("artifact.moved", {
  structure: { artifactId: Uuid, folderId: Nullable(Uuid) },
});

/** It no longer belongs to an agent or a mount, and is listed like any other. */
export const ArtifactReleased = event("artifact.released", { structure: { artifactId: Uuid } });

export const ArtifactArchived = event("artifact.archived", { structure: { artifactId: Uuid } });

export const ArtifactUnarchived = event("artifact.unarchived", { structure: { artifactId: Uuid } });

const star = { accountId: Type.String(), artifactId: Uuid };

export const ArtifactStarred = event("artifact.starred", { structure: star });

export const ArtifactUnstarred = event("artifact.unstarred", { structure: star });

/** Its versions, rows and stars go with it. */
export const ArtifactDeleted = event("artifact.deleted", {
  structure: { artifactId: Uuid, type: Type.Enum(ARTIFACT_TYPES) },
  erases: ({ artifactId }) => [{ subject: `artifact:${artifactId}` }],
});

const erasesVersion = ({ artifactId, versionId }: { artifactId: string; versionId: string }) => [
  { subject: `artifact:${artifactId}`, part: `version:${versionId}` },
];

export const VersionDeleted = event("artifact.version_deleted", {
  structure: {
    artifactId: Uuid,
    versionId: Uuid,
    /** The newest version that is left, where the current one was deleted. */
    successor: Nullable(
      Type.Object({ versionId: Uuid, type: Type.Enum(VERSION_TYPES), mimeType: Type.String() }),
    ),
  },
  erases: erasesVersion,
});

/** The version keeps its place in the history, and is empty. */
export const VersionRedacted = event("artifact.version_redacted", {
  structure: { artifactId: Uuid, versionId: Uuid },
  content: { reason: Type.String() },
  erases: erasesVersion,
});
