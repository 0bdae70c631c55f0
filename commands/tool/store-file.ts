import { Readable } from "node:stream";
import type { NewVersion } from "../../domain/artifact/publish.ts";
import type { Scope } from "../../readmodels/scope.ts";

/** Call it from `prepare`, so that the blob precedes its event. */
export async function storeFile(bytes: Buffer, mimeType: string, { blobs }: Scope): Promise<NewVersion> {
  const { id: blobId, sizeBytes, sha256 } = await blobs.put(Readable.from(bytes));
  return { type: "file", mimeType, content: { text: null, blobId, sizeBytes, sha256 } };
}
