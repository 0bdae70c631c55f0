import { closeSync, fsyncSync, openSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Flushes a file, or a directory's list of names, to the disk. */
export function syncPath(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function syncTree(directory: string): void {
  for (const entry of readdirSync(directory, { recursive: true, encoding: "utf8" }))
    syncPath(join(directory, entry));
  syncPath(directory);
}
