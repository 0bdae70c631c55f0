import type { Stats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";

/** For `catch`: a file that is not there is no fault. */
export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** The files in a directory whose names begin with `prefix`, less those that go meanwhile. */
export async function filesIn(directory: string, prefix = ""): Promise<{ name: string; file: Stats }[]> {
  const found = [];
  for (const name of (await readdir(directory).catch(unlessMissing)) ?? []) {
    const file = name.startsWith(prefix) && (await stat(join(directory, name)).catch(unlessMissing));
    if (file) found.push({ name, file });
  }
  return found;
}

/** The names of the files in a directory that were last written before `time`. */
export const untouchedSince = async (directory: string, time: Date) =>
  (await filesIn(directory)).filter(({ file }) => file.mtime < time).map(({ name }) => name);
