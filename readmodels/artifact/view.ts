import Type, { type Static } from "typebox";
import { ARTIFACT_TYPES, VISIBILITIES } from "../../domain/artifact/kinds.ts";
import type { Artifact, Version } from "../../domain/artifact/state.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { aliasOf } from "../account/subject.ts";
import type { Scope } from "../scope.ts";

export const ArtifactView = Type.Object({
  id: Uuid,
  publicId: Uuid,
  url: Type.String(),
  title: Type.String(),
  type: Type.Enum(ARTIFACT_TYPES),
  alias: Nullable(Type.String()),
  ownerId: Type.String(),
  visibility: Type.Enum(VISIBILITIES),
  isPublic: Type.Boolean(),
  mimeType: Nullable(Type.String()),
  currentVersionId: Nullable(Uuid),
  versionCount: Count,
  rowCount: Type.Optional(Count),
  revision: Count,
  metadata: Nullable(JsonObject),
  creatorContext: Nullable(Type.String()),
  createdAt: Time,
  updatedAt: Time,
});

const artifactUrl = (id: string, { settings }: Scope) => `${settings.publicUrl}/s/${id}`;

export function artifactView(artifact: Artifact, scope: Scope): Static<typeof ArtifactView> {
  const isTable = artifact.type === "table";
  const schema = artifact.columns.map((column, position) => ({ ...column, position }));
  return {
    id: artifact.id,
    publicId: artifact.id,
    url: artifactUrl(artifact.id, scope),
    title: artifact.title,
    type: artifact.type,
    alias: artifact.alias,
    ownerId: artifact.ownerId,
    visibility: artifact.visibility,
    isPublic: artifact.visibility === "public",
    mimeType: artifact.mimeType,
    currentVersionId: artifact.currentVersionId,
    versionCount: artifact.versionCount,
    rowCount: isTable ? artifact.rowCount : undefined,
    revision: artifact.revision,
    metadata: isTable ? { ...artifact.metadata, schema } : artifact.metadata,
    creatorContext: artifact.creatorContext,
    createdAt: artifact.createdAt,
    updatedAt: artifact.updatedAt,
  };
}

export const VersionView = Type.Object({
  id: Uuid,
  artifactId: Uuid,
  version: Count,
  url: Type.String(),
  description: Nullable(Type.String()),
  mimeType: Type.String(),
  sizeBytes: Count,
  sha256: Type.String(),
  createdBy: Nullable(Type.String()),
  createdByAlias: Nullable(Type.String()),
  createdAt: Time,
});

export type VersionSummary = Omit<Version, "text" | "blobId" | "creatorContext">;

export async function versionView(
  version: VersionSummary,
  scope: Scope,
): Promise<Static<typeof VersionView>> {
  return {
    id: version.id,
    artifactId: version.artifactId,
    version: version.version,
    url: artifactUrl(version.artifactId, scope),
    description: version.description,
    mimeType: version.mimeType,
    sizeBytes: version.sizeBytes,
    sha256: version.sha256,
    createdBy: version.createdBy,
    createdByAlias: await aliasOf(scope.world, version.createdBy),
    createdAt: version.createdAt,
  };
}
