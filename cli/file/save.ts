import { createHash } from "node:crypto";
import { createWriteStream, lstatSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Refusal, refuse } from "../../domain/errors.ts";
import { withProgress } from "./progress.ts";

interface Expected {
  /** Every hash that the bytes must have. */
  hashes: string[];
  sizeBytes?: number;
  force?: boolean;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const taken = (path: string) => refuse("FILE_EXISTS", `${path} already exists.`);

/** Saves a download, once its bytes have been checked. */
export const save = (path: string, open: () => Promise<Readable>, expected: Expected) =>
  placeWhole(path, expected.force, async (draft) => {
    const received = await receive(await open(), draft, expected.sizeBytes);
    const missed = expected.hashes.find((hash) => hash !== received.sha256);
    if (missed)
      throw refuse("HASH_MISMATCH", `The SHA-256 is ${received.sha256}, not ${missed}. Nothing was saved.`);
    return received;
  });

/** Has `write` make a file aside. `path` holds either what it held before or all of that file, never a part. */
export async function placeWhole<Result>(
  path: string,
  force: boolean | undefined,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  const aside = onDisk(path, () => {
    const existing = lstatSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile() && !existing.isSymbolicLink())
      throw refuse("FILE_UNWRITABLE", `${path} is not a regular file.`);
    if (existing && !force) throw taken(path);
    // Beside the destination, because a rename cannot cross file systems.
    return mkdtempSync(join(dirname(path), ".rip-"));
  });
  const tidy = () => rmSync(aside, { recursive: true, force: true });
  const interrupted = (signal: NodeJS.Signals) => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupted);
  try {
    const draft = join(aside, "draft");
    const written = await write(draft).catch((error) => {
      throw error.syscall ? asRefusal(path, error) : error;
    });
    onDisk(path, () => {
      // Taking the name first refuses a file that has appeared meanwhile, which a rename would replace.
      if (!force) writeFileSync(path, "", { flag: "wx" });
      renameSync(draft, path);
    });
    return written;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupted);
    tidy();
  }
}

async function receive(bytes: Readable, draft: string, total?: number) {
  const hash = createHash("sha256");
  const file = createWriteStream(draft, { flush: true });
  async function* hashed() {
    try {
      for await (const chunk of withProgress("Downloading", bytes, { total })) {
        hash.update(chunk);
        yield chunk;
      }
    } catch (error) {
      throw refuse(
        "NETWORK_ERROR",
        `The download broke off (${(error as Error).message}). Nothing was saved.`,
      );
    }
  }
  await pipeline(hashed, file);
  return { sizeBytes: file.bytesWritten, sha256: hash.digest("hex") };
}

function onDisk<Result>(path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw asRefusal(path, error);
  }
}

function asRefusal(path: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code } = error as NodeJS.ErrnoException;
  return code === "EEXIST" ? taken(path) : refuse("FILE_UNWRITABLE", `${path} cannot be written (${code}).`);
}
