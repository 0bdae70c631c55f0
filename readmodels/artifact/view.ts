import Type, { type Static } from "typebox";
import { ARTIFACT_TYPES, VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { Version } from "../../domain/artifact/version.ts";
import { Actor } from "../../domain/caller.ts";
import { publicUrlOf } from "../../domain/file/public-asset.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { aliasOf } from "../account/subject.ts";
import { folderSubject } from "../folder/subject.ts";
import { FolderView, folderView } from "../folder/view.ts";
import type { Scope } from "../scope.ts";
import { teamSlugsOf } from "./grants.ts";
import { opensByAlias } from "./subject.ts";

export const ArtifactView = Type.Object({
  id: Uuid,
  publicId: Uuid,
  url: Type.String(),
  title: Type.String(),
  type: Type.Enum(ARTIFACT_TYPES),
  description: Nullable(Type.String()),
  alias: Nullable(Type.String()),
  state: Type.Enum(["published", "archived"]),
  folder: Nullable(FolderView),
  teams: Type.Array(Type.String()),
  ownerId: Type.String(),
  visibility: Type.Enum(VISIBILITIES),
  isPublic: Type.Boolean(),
  publicUrl: Nullable(Type.String()),
  mimeType: Nullable(Type.String()),
  currentVersionId: Nullable(Uuid),
  versionCount: Count,
  rowCount: Type.Optional(Count),
  revision: Count,
  metadata: Nullable(JsonObject),
  creatorContext: Nullable(Type.String()),
  parentArtifactId: Nullable(Uuid),
  inputReferences: Type.Array(Type.String()),
  createdAt: Time,
  updatedAt: Time,
});

export const artifactUrl = (id: string, { settings }: Scope) => `${settings.publicUrl}/s/${id}`;

/** An id opens a `link` artifact, so a child's readers are not told one that they could not have found. */
async function visibleParent({ parentId, ownerId }: Artifact, scope: Scope): Promise<string | null> {
  if (!parentId || ownerId === scope.caller.accountId) return parentId;
  const parent = await scope.world.get(Artifact, parentId);
  return parent && (await opensByAlias(parent, scope)) ? parentId : null;
}

export async function artifactView(artifact: Artifact, scope: Scope): Promise<Static<typeof ArtifactView>> {
  const folder = artifact.folderId ? await folderSubject.find(artifact.folderId, scope) : undefined;
  const isTable = artifact.type === "table";
  const schema = artifact.columns.map((column, position) => ({ ...column, position }));
  return {
    id: artifact.id,
    publicId: artifact.id,
    url: artifactUrl(artifact.id, scope),
    title: artifact.title,
    type: artifact.type,
    description: artifact.description,
    alias: artifact.alias,
    state: artifact.archivedAt ? "archived" : "published",
    folder: folder ? await folderView(folder, scope.world) : null,
    teams: await teamSlugsOf(artifact, scope),
    ownerId: artifact.ownerId,
    visibility: artifact.visibility,
    isPublic: artifact.visibility === "public",
    publicUrl: publicUrlOf(artifact, scope.settings),
    mimeType: artifact.mimeType,
    currentVersionId: artifact.currentVersionId,
    versionCount: artifact.versionCount,
    rowCount: isTable ? artifact.rowCount : undefined,
    revision: artifact.revision,
    metadata: isTable ? { ...artifact.metadata, schema } : artifact.metadata,
    creatorContext: artifact.creatorContext,
    parentArtifactId: await visibleParent(artifact, scope),
    inputReferences: artifact.inputReferences,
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
  actor: Actor,
  creatorContext: Nullable(Type.String()),
  createdAt: Time,
  redactedAt: Nullable(Time),
  redactionReason: Nullable(Type.String()),
});

export type VersionSummary = Omit<Version, "text" | "blobId" | "type">;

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
    actor: version.actor,
    creatorContext: version.creatorContext,
    createdAt: version.createdAt,
    redactedAt: version.redactedAt,
    redactionReason: version.redactionReason,
  };
}
