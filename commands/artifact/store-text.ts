import { Readable } from "node:stream";
import { type Content, INLINE_BYTES } from "../../domain/artifact/content.ts";
import { digest } from "../../domain/mint.ts";
import { assertWithin } from "../../domain/settings.ts";
import type { Scope } from "../../readmodels/scope.ts";

/** Makes content of the text in an input's `field`. Call it from `prepare`, so that a blob precedes its event. */
export async function storeText(field: string, text: string, { blobs, settings }: Scope): Promise<Content> {
  const sizeBytes = Buffer.byteLength(text);
  assertWithin(settings.limits, "textBytes", sizeBytes, field);
  if (sizeBytes <= INLINE_BYTES) return { text, blobId: null, sizeBytes, sha256: digest(text) };
  const { id, sha256 } = await blobs.put(Readable.from(Buffer.from(text)));
  return { text: null, blobId: id, sizeBytes, sha256 };
}
