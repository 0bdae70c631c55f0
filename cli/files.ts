import { readFileSync } from "node:fs";
import { refuse } from "../domain/errors.ts";
import { isJsonObject, parseJson } from "../domain/json.ts";

const nameOf = (path: string) => (path === "-" ? "Standard input" : path);

export function unreadable(path: string, error: unknown) {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT") return refuse("FILE_NOT_FOUND", `There is no file ${path}.`);
  return refuse("FILE_UNREADABLE", `${nameOf(path)} cannot be read (${code}).`);
}

export async function readBytes(path: string): Promise<Uint8Array> {
  if (path === "-") return Buffer.concat(await process.stdin.toArray());
  try {
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function decode(path: string, { ignoreBOM }: { ignoreBOM: boolean }): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM }).decode(bytes);
  } catch {
    throw refuse("FILE_UNREADABLE", `${nameOf(path)} is not UTF-8 text.`);
  }
}

/** A file, or standard input for `-`, exactly as it is: content must come back as the same bytes. */
export const readText = (path: string) => decode(path, { ignoreBOM: true });

export const readJson = async (path: string) =>
  parseJson(await decode(path, { ignoreBOM: false }), nameOf(path));

/** Text given on the command line, where `-` stands for standard input. */
export const inlineText = async (given: string) => (given === "-" ? readText(given) : given);

/** JSON given as a flag's value, where `-` stands for standard input. */
export const inlineJson = async (given: string, flag: string) =>
  given === "-" ? readJson(given) : parseJson(given, `--${flag}`);

export async function inlineObject(given: string | undefined, flag: string) {
  if (given === undefined) return undefined;
  const value = await inlineJson(given, flag);
  if (isJsonObject(value)) return value;
  throw refuse("INVALID_JSON", `--${flag} must be a JSON object.`);
}
