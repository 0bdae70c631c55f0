import { buffer } from "node:stream/consumers";
import type { Content } from "../../domain/artifact/content.ts";
import { Artifact, Version } from "../../domain/artifact/state.ts";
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

export async function textOf({ text, blobId }: Content, blobs: Blobs): Promise<string> {
  return blobId ? (await buffer(await blobs.open(blobId))).toString() : (text ?? "");
}
