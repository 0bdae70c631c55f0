import { createHash, randomUUID } from "node:crypto";
import { type FileHandle, open, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { refuse } from "../../domain/errors.ts";
import { unreadable } from "../files.ts";
import { withProgress } from "./progress.ts";

/** The local bytes of an upload, held open so that what was hashed is what is sent. */
export interface Source {
  /** Where a later command can find them again. Standard input and pipes have no such place. */
  path?: string;
  sizeBytes: number;
  sha256: string;
  /** No progress is shown, even on a terminal. */
  quiet?: boolean;
  /** Each chunk is overwritten by the next. */
  from(offset: number): AsyncIterable<Buffer>;
  close(): Promise<void>;
}

/** `admit` may refuse the file by its size, before the time is spent to hash it. */
export async function openSource(
  given: string,
  { admit, quiet }: { admit?: (sizeBytes: number) => Promise<void>; quiet?: boolean } = {},
): Promise<Source> {
  const { file, path } = await openOrSpool(given).catch((error) => {
    throw unreadable(given, error);
  });
  const { size: sizeBytes } = await file.stat();
  await admit?.(sizeBytes).catch(async (error) => {
    await file.close();
    throw error;
  });
  async function* from(offset: number) {
    const buffer = Buffer.allocUnsafe(Math.min(sizeBytes, 1024 * 1024));
    for (let at = offset; at < sizeBytes; ) {
      const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, sizeBytes - at), at);
      if (bytesRead === 0) throw refuse("FILE_CHANGED", `${given} was cut short while it was being read.`);
      yield buffer.subarray(0, bytesRead);
      at += bytesRead;
    }
  }
  const hash = createHash("sha256");
  for await (const chunk of withProgress("Hashing", from(0), { total: sizeBytes, quiet })) hash.update(chunk);
  return { path, sizeBytes, sha256: hash.digest("hex"), quiet, from, close: () => file.close() };
}

/** Opens the file of a saved request again, and makes sure that it holds the bytes that the request names. */
export async function reopenSource(path: string | undefined, sha256: string): Promise<Source> {
  if (!path)
    throw refuse("USAGE", "That upload was read from a pipe. Run its command again with the same --key.");
  const source = await openSource(path);
  if (source.sha256 === sha256) return source;
  await source.close();
  throw refuse("FILE_CHANGED", `${path} has changed since its upload began.`);
}

async function openOrSpool(given: string): Promise<{ file: FileHandle; path?: string }> {
  if (given === "-") return { file: await spool(process.stdin) };
  const file = await open(given, "r");
  if ((await file.stat()).isFile()) return { file, path: resolve(given) };
  return { file: await spool(file.createReadStream()) };
}

/** What can be read only once is copied to a file that has no name, and so cannot outlive this process. */
async function spool(bytes: AsyncIterable<Buffer>): Promise<FileHandle> {
  const path = join(tmpdir(), `rip-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await rm(path);
  await writeFile(file, bytes).catch(async (error) => {
    await file.close();
    throw error;
  });
  return file;
}
