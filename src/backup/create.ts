import { renameSync, statSync } from "node:fs";
import { refuse } from "../../domain/errors.ts";
import { readBackup, writeBackup } from "./file.ts";
import { decode, type Part } from "./parts.ts";
import { type Progress, scrubbed, survey } from "./survey.ts";

/** Writes the backup that a store sends into `file`, reads it back, and takes out what was erased meanwhile. */
export async function saveBackup(bytes: AsyncIterable<Buffer>, file: string, progress: Progress) {
  await writeBackup(file, copying(decode(received(bytes)), progress));
  const { tip, late } = await survey(readBackup(file, "Checking", progress));
  if (late) {
    const clean = `${file}.scrubbed`;
    await writeBackup(
      clean,
      scrubbed(() => readBackup(file, "Erasing", progress), late),
    );
    renameSync(clean, file);
  }
  return { commits: tip.position, hash: tip.hash, sizeBytes: statSync(file).size };
}

async function* received(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* bytes;
  } catch (error) {
    throw refuse("NETWORK_ERROR", `The backup broke off (${(error as Error).message}). Nothing was saved.`);
  }
}

async function* copying(parts: AsyncIterable<Part>, progress: Progress): AsyncGenerator<Part> {
  let total = 0;
  for await (const part of parts) {
    if (part.kind === "header") total = part.position;
    if (part.kind === "header") progress("Copying", 0, total);
    if (part.kind === "commits") progress("Copying", part.page.at(-1)?.commit.position ?? 0, total);
    yield part;
  }
}
