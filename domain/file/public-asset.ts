import type { ArtifactType, Visibility } from "../artifact/kinds.ts";
import type { Artifact } from "../artifact/state.ts";
import { invalid } from "../errors.ts";
import type { Settings } from "../settings.ts";

/** Caches keep an asset without asking again, so its URL names one version and always means the same bytes. */
export const publicUrlOf = (artifact: Artifact, { publicUrl }: Settings) =>
  artifact.publicAsset ? `${publicUrl}/v0/assets/${artifact.id}/${artifact.currentVersionId}` : null;

export function assertFitsPublicAsset({ type, visibility }: { type: ArtifactType; visibility?: Visibility }) {
  if (type === "table") throw invalid("publicAsset", "cannot be set on a table", "PUBLIC_ASSET_UNSUPPORTED");
  if (visibility === "private")
    throw invalid("visibility", "cannot be private for a public asset", "INVALID_VISIBILITY");
}
