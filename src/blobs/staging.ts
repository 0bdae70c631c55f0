import { constants } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { incomplete } from "../../domain/file/upload.ts";
import type { Staging } from "../../readmodels/scope.ts";
import { filesIn, unlessMissing, untouchedSince } from "./aged.ts";

/** Nothing here is flushed: a write checks the hash of what it takes, and makes its own durable copy. */
export function directoryStaging(directory: string): Staging {
  const pathOf = (name: string) => join(directory, name);
  return {
    async write(name, offset, bytes) {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      const file = await open(pathOf(name), constants.O_WRONLY | constants.O_CREAT, 0o600);
      try {
        const { size } = await file.stat();
        if (offset > size) throw incomplete(size);
        // By position and not by appending, so that a broken connection's last bytes cannot land twice.
        let position = offset;
        for await (const chunk of bytes) {
          for (let done = 0; done < chunk.length; ) {
            done += (await file.write(chunk, done, chunk.length - done, position + done)).bytesWritten;
          }
          position += chunk.length;
        }
        return position;
      } finally {
        await file.close();
      }
    },
    async open(name) {
      const file = await open(pathOf(name), "r").catch(unlessMissing);
      const sizeBytes = (await file?.stat())?.size ?? 0;
      if (file && sizeBytes > 0) return { sizeBytes, bytes: file.createReadStream({ end: sizeBytes - 1 }) };
      await file?.close();
      return { sizeBytes, bytes: Readable.from([]) };
    },
    rename: (from, to) => rename(pathOf(from), pathOf(to)),
    remove: (name) => rm(pathOf(name), { force: true }),
    untouchedSince: (time) => untouchedSince(directory, time),
    sizes: async (prefix) =>
      new Map((await filesIn(directory, prefix)).map(({ name, file }) => [name, file.size])),
  };
}
