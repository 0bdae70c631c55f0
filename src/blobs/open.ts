import { join } from "node:path";
import { refuse } from "../../domain/errors.ts";
import type { Identity } from "../store/format.ts";
import type { Location } from "../store/store.ts";
import { directoryShelf } from "./directory.ts";
import { bucketAt } from "./s3/address.ts";
import { type BlobStore, blobsOn } from "./store.ts";

/** Where a store's blobs are, with no credential in it. */
export function blobPlace({ dataDir, s3Url }: Location): string {
  if (!s3Url) return join(dataDir, "blobs");
  const { endpoint, bucket, prefix } = bucketAt(s3Url);
  return `${endpoint}/${bucket}/${prefix}`;
}

/** A reader that was not told of the bucket can do all that needs no blob. */
export async function openBlobs(location: Location, kind: Identity["blobKind"]): Promise<BlobStore> {
  if (kind === "directory") return blobsOn(directoryShelf(join(location.dataDir, "blobs")));
  const { s3Shelf } = await import("./s3/shelf.ts");
  return blobsOn(
    s3Shelf(() => {
      if (location.s3Url) return bucketAt(location.s3Url);
      throw refuse("STORE_MISMATCH", "This store's blobs are in S3, and RIPLOG_S3_URL is not set.");
    }),
  );
}
