import type { Shelf } from "../store.ts";
import type { BucketAddress } from "./address.ts";
import { Bucket } from "./bucket.ts";
import { s3Staging } from "./staging.ts";

/** Blobs as objects. An empty object of the same name under `unsettled/` marks one as unsettled. */
export function s3Shelf(address: () => BucketAddress): Shelf {
  let opened: Bucket | undefined;
  const bucket = () => {
    opened ??= new Bucket(address());
    return opened;
  };
  return {
    mark: async (id) => bucket().put(`unsettled/${id}`, Buffer.alloc(0)),
    write: async (id, bytes) => bucket().upload(`blobs/${id}`, bytes),
    async open(id, range) {
      const bytes = await bucket().get(`blobs/${id}`, range);
      if (!bytes) throw Object.assign(new Error(`The bucket has no blob ${id}`), { code: "ENOENT" });
      return bytes;
    },
    async discard(id) {
      await bucket().abandonUploads(`blobs/${id}`);
      await bucket().remove(`blobs/${id}`);
    },
    settle: async (id) => bucket().remove(`unsettled/${id}`),
    async unsettledSince(time) {
      const ids: string[] = [];
      for await (const { name, modified } of bucket().list("unsettled")) if (modified < time) ids.push(name);
      return ids;
    },
    isEmpty: async () => (await bucket().list("blobs").next()).done === true,
    staging: s3Staging(bucket),
    close: () => opened?.close(),
  };
}
