import { Readable } from "node:stream";
import { type Content, INLINE_BYTES } from "../../domain/artifact/content.ts";
import type { NewVersion } from "../../domain/artifact/publish.ts";
import { digest } from "../../domain/mint.ts";
import { assertWithin } from "../../domain/settings.ts";
import type { Scope } from "../../readmodels/scope.ts";

/** Call it, like the others here, from `prepare`, so that a blob precedes its event. */
export async function storeBlob(bytes: Readable, { blobs }: Scope): Promise<Content> {
  const { id, sizeBytes, sha256 } = await blobs.put(bytes);
  return { text: null, blobId: id, sizeBytes, sha256 };
}

export const storeFile = async (bytes: Buffer, mimeType: string, scope: Scope): Promise<NewVersion> => ({
  type: "file",
  mimeType,
  content: await storeBlob(Readable.from(bytes), scope),
});

/** Makes content of the text in an input's `field`. */
export async function storeText(field: string, text: string, scope: Scope): Promise<Content> {
  const sizeBytes = Buffer.byteLength(text);
  assertWithin(scope.settings.limits, "textBytes", sizeBytes, field);
  if (sizeBytes <= INLINE_BYTES) return { text, blobId: null, sizeBytes, sha256: digest(text) };
  return storeBlob(Readable.from(Buffer.from(text)), scope);
}
