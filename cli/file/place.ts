import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { refuse } from "../../domain/errors.ts";
import { safeFileName } from "../../domain/file/media.ts";
import { type FlagValues, text, toggle } from "../command.ts";
import { details } from "../render.ts";
import { size } from "./size.ts";

export const placeFlags = {
  output: text("path", "The file to write, or a directory for it; the working directory unless given."),
  hash: text("sha256", "Save nothing unless the bytes have this SHA-256."),
  force: toggle("Replace a file that is already there."),
};

interface Offered {
  name: string;
  mimeType: string;
  sha256?: string;
  sizeBytes?: number;
  open(): Promise<Readable>;
}

/** Checks the flags at once, and answers how to save a download where they say. */
export function placing({ output = ".", force, ...flags }: FlagValues<typeof placeFlags>) {
  const hash = flags.hash?.toLowerCase().replace(/^sha256:/, "");
  if (hash !== undefined && !/^[0-9a-f]{64}$/.test(hash))
    throw refuse("USAGE", "--hash takes a SHA-256, as 64 hexadecimal digits.");
  if (output === "-") throw refuse("USAGE", "A download goes to a file. `rip artifact cat` prints one.");
  return async ({ name, mimeType, sha256, sizeBytes, open }: Offered) => {
    const isDirectory = /[/\\]$/.test(output) || (await stat(output).catch(() => undefined))?.isDirectory();
    const file = isDirectory ? resolve(output, name) : resolve(output);
    const hashes = [sha256, hash].filter((each) => each !== undefined);
    const saved = await (await import("./save.ts")).save(file, open, { hashes, sizeBytes, force });
    return { file, mimeType, ...saved, verified: hashes.length > 0 };
  };
}

type Placed = Awaited<ReturnType<ReturnType<typeof placing>>>;

export const placedText = ({ file, sizeBytes, mimeType, sha256, verified }: Placed) =>
  details(`Saved ${file}`, {
    size: size(sizeBytes),
    type: mimeType,
    sha256: verified ? `${sha256} (verified)` : sha256,
  });

/** What to save something as, with the extension of its media type. */
export const fileNameOf = async (wanted: string, mimeType: string) =>
  safeFileName(wanted, (await import("mime")).default.getExtension(mimeType) ?? "bin");
