import Type, { type Static } from "typebox";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import { refuse } from "../../domain/errors.ts";
import { Count, Fields, Matching, Nullable, Uuid } from "../../domain/schema.ts";
import { Pin } from "../../domain/task/kinds.ts";
import { versionOf } from "../artifact/content.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import type { Scope, World } from "../scope.ts";
import { resolve } from "../subject.ts";

const Ref = Fields({
  artifact: ArtifactReference,
  version: Type.Optional(Uuid),
  sha256: Type.Optional(Matching(/^[0-9a-f]{64}$/, "a SHA-256 in lowercase hex")),
});

export const Refs = Type.Array(Type.Union([ArtifactReference, Ref]), {
  maxItems: 100,
  description: "Artifacts, each pinned to the version that is named, or else to its current one.",
});

/** Whoever can see the task can read these versions through it, so the caller has to be able to read them. */
export async function pin(refs: Static<typeof Refs>, scope: Scope): Promise<Pin[]> {
  const pins = [];
  for (const given of refs) {
    const ref = typeof given === "string" ? { artifact: given } : given;
    const artifact = await resolve(artifactSubject, ref.artifact, scope);
    const { id, sha256 } = await versionOf(scope.world, artifact, ref.version);
    if (ref.sha256 !== undefined && ref.sha256 !== sha256)
      throw refuse("SOURCE_CHANGED", `${ref.artifact} has the digest ${sha256}, not ${ref.sha256}.`);
    pins.push({ artifact_id: artifact.id, version_id: id, sha256 });
  }
  return pins;
}

/** Nothing, once the version has been deleted or redacted. */
export async function pinned({ artifact_id, version_id, sha256 }: Pin, world: World) {
  const artifact = await world.get(Artifact, artifact_id);
  const version = artifact && (await world.get(Version, version_id));
  return artifact && version?.sha256 === sha256 ? { artifact, version } : undefined;
}

export const FileView = Type.Object({
  ...Pin.properties,
  available: Type.Boolean(),
  title: Nullable(Type.String()),
  version: Nullable(Count),
  mime_type: Nullable(Type.String()),
  size_bytes: Nullable(Count),
});

export async function fileView(of: Pin, world: World): Promise<Static<typeof FileView>> {
  const { artifact, version } = (await pinned(of, world)) ?? {};
  return {
    ...of,
    available: version !== undefined,
    title: artifact?.title ?? null,
    version: version?.version ?? null,
    mime_type: version?.mimeType ?? null,
    size_bytes: version?.sizeBytes ?? null,
  };
}
