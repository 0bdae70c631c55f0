import { Readable } from "node:stream";
import type { Content } from "../../domain/artifact/content.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { Version } from "../../domain/artifact/version.ts";
import { Download, type StoredBytes } from "../operation.ts";
import type { Blobs, ByteRange } from "../scope.ts";

export async function bytesOf({ text, blobId }: Content, blobs: Blobs, range?: ByteRange): Promise<Readable> {
  if (blobId) return blobs.open(blobId, range);
  const bytes = Buffer.from(text ?? "").subarray(range?.start, range && range.end + 1);
  return Readable.from(bytes, { objectMode: false });
}

type Serving = Partial<Pick<StoredBytes, "cacheable" | "attributed">>;

/** A version's bytes, with what a door needs in order to name them, cache them and serve a part of them. */
export async function downloadOf(
  { title }: Artifact,
  version: Version,
  blobs: Blobs,
  { cacheable = false, attributed }: Serving = {},
): Promise<Download> {
  const charset = /^text\/|^application\/json$/.test(version.mimeType) ? "; charset=utf-8" : "";
  return new Download(version.mimeType + charset, await bytesOf(version, blobs), version.sizeBytes, {
    title,
    sha256: version.sha256,
    cacheable,
    attributed,
    part: (range) => bytesOf(version, blobs, range),
  });
}
