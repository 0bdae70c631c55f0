import type { Mint } from "../mint.ts";
import type { Column } from "../table/column.ts";
import { contentOf } from "./content.ts";
import { type Draft, publishVersion } from "./publish.ts";
import type { Artifact } from "./state.ts";
import type { Version } from "./version.ts";

/** What a fork takes from its source. It is never open to more people than the source, nor public unasked. */
export const inherited = ({ id, title, metadata, visibility }: Artifact) => ({
  title,
  metadata: metadata ?? undefined,
  visibility: visibility === "public" ? ("link" as const) : visibility,
  parentArtifactId: id,
});

/** The event holds its own copy of the content, or names the same blob, and so outlives the source's erasure. */
export function forkVersion(draft: Draft, source: Version, mint: Mint) {
  const { type, mimeType } = source;
  return publishVersion(draft, { type, mimeType, content: contentOf(source) }, mint);
}

/** Rows that were written while a table was being copied may hold columns that it gained meanwhile. */
export const withLaterColumns = (copied: Column[], source: Artifact) => [
  ...copied,
  ...source.columns.filter(({ name }) => !copied.some((column) => column.name === name)),
];
