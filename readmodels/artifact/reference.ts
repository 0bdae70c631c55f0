import Type from "typebox";
import type { Artifact } from "../../domain/artifact/state.ts";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";

/** An artifact, and the part that it plays in an agent or a mount. */
export const ReferenceView = Type.Object({
  kind: Type.String(),
  logicalKey: Type.String(),
  alias: Nullable(Type.String()),
  publicId: Uuid,
  type: Type.String(),
  version: Nullable(Count),
  title: Type.String(),
});

export function referenceTo(kind: string, logicalKey: string, artifact: Artifact) {
  const { id: publicId, alias, type, title } = artifact;
  return { kind, logicalKey, alias, publicId, type, version: artifact.lastVersion || null, title };
}
