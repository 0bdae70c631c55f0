import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, open, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Blobs } from "../../readmodels/scope.ts";
import { untouchedSince } from "./aged.ts";
import { directoryStaging } from "./staging.ts";

async function syncDirectory(path: string): Promise<void> {
  const directory = await open(path, "r");
  await directory.sync().finally(() => directory.close());
}

/** Blobs as files under random names, which say nothing about what they hold. */
export function directoryBlobs(root: string): Blobs {
  const pathOf = (id: string) => join(root, id.slice(0, 2), id);
  // An empty file here marks a blob as unsettled.
  const marks = join(root, "unsettled");
  const settle = (id: string) => rm(join(marks, id), { force: true });
  async function remove(id: string) {
    await rm(pathOf(id), { force: true });
    await settle(id);
  }
  return {
    async put(bytes) {
      const id = randomUUID();
      const shard = dirname(pathOf(id));
      if (await mkdir(shard, { recursive: true, mode: 0o700 })) {
        await Promise.all([root, dirname(root)].map(syncDirectory));
      }
      await mkdir(marks, { recursive: true, mode: 0o700 });
      await writeFile(join(marks, id), "");
      const hash = createHash("sha256");
      const file = createWriteStream(pathOf(id), { flags: "wx", mode: 0o600, flush: true });
      async function* hashed(chunks: AsyncIterable<Buffer>) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      }
      try {
        await pipeline(bytes, hashed, file);
        await syncDirectory(shard);
      } catch (error) {
        await remove(id);
        throw error;
      }
      return { id, sizeBytes: file.bytesWritten, sha256: hash.digest("hex") };
    },
    open: async (id, range) => (await open(pathOf(id), "r")).createReadStream(range),
    remove,
    settle,
    unsettledSince: (time) => untouchedSince(marks, time),
    staging: directoryStaging(join(root, "staging")),
  };
}
