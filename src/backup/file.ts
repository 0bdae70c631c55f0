import { createReadStream, createWriteStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { refuse } from "../../domain/errors.ts";
import { decode, encode, type Part } from "./parts.ts";
import type { Progress } from "./survey.ts";

const CHUNK_BYTES = 1024 * 1024;

/** The parts of a backup file, as one stage of some work. */
export function readBackup(file: string, stage: string, progress: Progress): AsyncIterable<Part> {
  async function* bytes() {
    try {
      const total = statSync(file).size;
      const stream = createReadStream(file, { highWaterMark: CHUNK_BYTES });
      for await (const chunk of stream) {
        progress(stage, stream.bytesRead, total);
        yield chunk;
      }
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw refuse(
        code === "ENOENT" ? "FILE_NOT_FOUND" : "FILE_UNREADABLE",
        `${file} cannot be read (${code}).`,
      );
    }
  }
  return decode(bytes());
}

/** Only its owner may read it, as it holds all that the store does. */
export const writeBackup = (file: string, parts: AsyncIterable<Part>) =>
  pipeline(encode(parts), createWriteStream(file, { mode: 0o600, flush: true }));
