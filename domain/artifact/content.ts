import Type, { type Static } from "typebox";
import { digest } from "../mint.ts";
import { Count, Nullable } from "../schema.ts";

/** Text up to this size stays in the vault, where storing it costs no flush of its own. */
export const INLINE_BYTES = 256 * 1024;

/** The bytes of one version: either `text` itself, or the id of the blob that holds them. */
export const Content = Type.Object({
  text: Nullable(Type.String()),
  blobId: Nullable(Type.String()),
  sizeBytes: Count,
  sha256: Type.String(),
});
export type Content = Static<typeof Content>;

export const EMPTY_CONTENT: Content = { text: "", blobId: null, sizeBytes: 0, sha256: digest("") };

/** A version's bytes alone, for another version to begin with. */
export const contentOf = ({ text, blobId, sizeBytes, sha256 }: Content = EMPTY_CONTENT): Content => ({
  text,
  blobId,
  sizeBytes,
  sha256,
});

/** The `blobs` of an event that holds content. */
export const blobsOf = ({ content }: { content?: Content }) =>
  content?.blobId ? [{ id: content.blobId, sha256: content.sha256 }] : [];
