import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";

/** For `catch`: a file that is not there is no fault. */
export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** The names of the files in a directory that were last written before `time`. */
export async function untouchedSince(directory: string, time: Date): Promise<string[]> {
  const aged: string[] = [];
  for (const name of (await readdir(directory).catch(unlessMissing)) ?? []) {
    const file = await stat(join(directory, name)).catch(unlessMissing);
    if (file && file.mtime < time) aged.push(name);
  }
  return aged;
}
