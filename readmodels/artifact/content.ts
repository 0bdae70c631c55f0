import { buffer } from "node:stream/consumers";
import type { Content } from "../../domain/artifact/content.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import { refuse } from "../../domain/errors.ts";
import { type Blobs, referred, type World } from "../scope.ts";

/** The version with that id, or else the current one. */
export async function versionOf(world: World, artifact: Artifact, versionId?: string): Promise<Version> {
  const id = versionId ?? artifact.currentVersionId;
  if (!id) throw refuse("INVALID_ARTIFACT_TYPE", "A table has rows, not content.");
  const version = await world.get(Version, id);
  if (version?.artifactId !== artifact.id) throw refuse("NOT_FOUND", `The artifact has no version ${id}.`);
  return version;
}

export const currentVersion = async (world: World, artifactId: string) =>
  versionOf(world, await referred(world, Artifact, artifactId));

/** The same for many artifacts, by their ids, in two lookups. */
export async function currentVersions(world: World, artifactIds: string[]): Promise<Map<string, Version>> {
  const artifacts = [...(await world.all(Artifact, artifactIds)).values()];
  const versions = await world.all(
    Version,
    artifacts.flatMap(({ currentVersionId }) => currentVersionId ?? []),
  );
  return new Map([...versions.values()].map((version) => [version.artifactId, version]));
}

export async function textOf({ text, blobId }: Content, blobs: Blobs): Promise<string> {
  return blobId ? (await buffer(await blobs.open(blobId))).toString() : (text ?? "");
}
