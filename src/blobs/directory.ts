import { createWriteStream } from "node:fs";
import { mkdir, open, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { unlessMissing, untouchedSince } from "./aged.ts";
import { directoryStaging } from "./staging.ts";
import type { Shelf } from "./store.ts";

async function syncDirectory(path: string): Promise<void> {
  const directory = await open(path, "r");
  await directory.sync().finally(() => directory.close());
}

/** Blobs as files, in a directory for each pair of first letters. */
export function directoryShelf(root: string): Shelf {
  const pathOf = (id: string) => join(root, id.slice(0, 2), id);
  // An empty file here marks a blob as unsettled.
  const marks = join(root, "unsettled");
  return {
    async mark(id) {
      if (await mkdir(dirname(pathOf(id)), { recursive: true, mode: 0o700 })) {
        await Promise.all([root, dirname(root)].map(syncDirectory));
      }
      await mkdir(marks, { recursive: true, mode: 0o700 });
      await writeFile(join(marks, id), "");
    },
    async write(id, bytes) {
      await pipeline(bytes, createWriteStream(pathOf(id), { mode: 0o600, flush: true }));
      await syncDirectory(dirname(pathOf(id)));
    },
    open: async (id, range) => (await open(pathOf(id), "r")).createReadStream(range),
    discard: (id) => rm(pathOf(id), { force: true }),
    settle: (id) => rm(join(marks, id), { force: true }),
    unsettledSince: (time) => untouchedSince(marks, time),
    async isEmpty() {
      for (const name of (await readdir(root).catch(unlessMissing)) ?? []) {
        if (name.length === 2 && (await readdir(join(root, name))).length > 0) return false;
      }
      return true;
    },
    staging: directoryStaging(join(root, "staging")),
    close() {},
  };
}
