import { createHash, randomUUID } from "node:crypto";
import type { Readable } from "node:stream";
import type { Blobs, ByteRange, Staging } from "../../readmodels/scope.ts";

/** Blobs, with what only the engine may do to them. */
export interface BlobStore extends Blobs {
  /** A restore gives each blob the id that it had. */
  put(bytes: AsyncIterable<Buffer>, id?: string): ReturnType<Blobs["put"]>;
  isEmpty(): Promise<boolean>;
  close(): void;
}

/** Where blobs are kept: a directory, or a bucket. Removing what is not there is no fault. */
export interface Shelf extends Pick<BlobStore, "settle" | "unsettledSince" | "isEmpty" | "close"> {
  /** Marks a blob as unsettled, before any of it is written. */
  mark(id: string): Promise<void>;
  /** Resolves once the bytes are durable. */
  write(id: string, bytes: AsyncIterable<Buffer>): Promise<void>;
  /** Fails with the code `ENOENT` when there is no such blob. */
  open(id: string, range?: ByteRange): Promise<Readable>;
  discard(id: string): Promise<void>;
  staging: Staging;
}

/** Passes bytes through, and keeps their size and SHA-256. */
export function measuring(chunks: AsyncIterable<Buffer>) {
  const hash = createHash("sha256");
  let sizeBytes = 0;
  async function* bytes() {
    for await (const chunk of chunks) {
      hash.update(chunk);
      sizeBytes += chunk.length;
      yield chunk;
    }
  }
  return { bytes: bytes(), measured: () => ({ sizeBytes, sha256: hash.digest("hex") }) };
}

/** Blobs under random names, which say nothing about what they hold. */
export function blobsOn({ mark, write, discard, ...shelf }: Shelf): BlobStore {
  async function remove(id: string) {
    await discard(id);
    await shelf.settle(id);
  }
  return {
    ...shelf,
    remove,
    async put(chunks, id = randomUUID()) {
      const { bytes, measured } = measuring(chunks);
      await mark(id);
      try {
        await write(id, bytes);
      } catch (error) {
        // Should this fail too, the mark is left for the sweep.
        await remove(id).catch(() => {});
        throw error;
      }
      return { id, ...measured() };
    },
  };
}
