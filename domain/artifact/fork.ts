import type { Mint } from "../mint.ts";
import type { Column } from "../table/column.ts";
import { VersionAdded } from "./events.ts";
import { type Draft, published } from "./publish.ts";
import type { Artifact, Version } from "./state.ts";

/** What a fork takes from its source. It is never open to more people than the source, nor public unasked. */
export const inherited = ({ id, title, metadata, visibility }: Artifact) => ({
  title,
  metadata: metadata ?? undefined,
  visibility: visibility === "public" ? ("link" as const) : visibility,
  parentArtifactId: id,
});

/** The event holds its own copy of the content, or names the same blob, and so outlives the source's erasure. */
export function forkVersion(draft: Draft, source: Version, mint: Mint) {
  const artifactId = mint.randomId();
  const { type, mimeType, text, blobId, sizeBytes, sha256 } = source;
  const added = VersionAdded.of({
    artifactId,
    versionId: mint.id(),
    version: 1,
    type,
    mimeType,
    content: { text, blobId, sizeBytes, sha256 },
    description: null,
    creatorContext: null,
  });
  return { artifactId, events: [...published(artifactId, type, draft), added] };
}

/** Rows that were written while a table was being copied may hold columns that it gained meanwhile. */
export const withLaterColumns = (copied: Column[], source: Artifact) => [
  ...copied,
  ...source.columns.filter(({ name }) => !copied.some((column) => column.name === name)),
];
