import { refuse } from "../../domain/errors.ts";
import { unchecked } from "../client/operations.ts";
import { type Flag, type FlagValues, integer, list, text } from "../command.ts";
import { readJson } from "../files.ts";
import { givenText } from "../session/given.ts";

export const mountFlag = text("mount", "A mount's id, or [~owner/]slug[:name].");

/** The text of `--<inline>` or of the file in `--<file>`. */
export const textIn = (flags: Record<string, unknown>, inline: string, file = "file") =>
  givenText(flags, [inline, file], "USAGE");

export const textFlags = (what: string) => ({
  text: text("text", `${what}, or - for standard input.`),
  file: text("path", "A file that holds it."),
});

export const inputFlags = {
  input: list("artifact", "An artifact to work from, pinned to its current version."),
  "input-refs-file": text("path", "A JSON array of such artifacts, or of {artifact, version, sha256}."),
};

/** Values that were typed, after those of a JSON file. Nothing, where there are neither. */
export async function gathered(typed: string[] | undefined, file: string | undefined) {
  if (file === undefined) return unchecked(typed);
  const listed = await readJson(file);
  if (!Array.isArray(listed)) throw refuse("INVALID_JSON", `${file} must hold a JSON array.`);
  return unchecked([...listed, ...(typed ?? [])]);
}

export const inputsIn = (flags: FlagValues<typeof inputFlags>) =>
  gathered(flags.input, flags["input-refs-file"]);

export const waitFlag = (help: string): Flag<number> => ({
  ...integer("seconds", help),
  read(given, name) {
    const seconds = integer("seconds", help).read(given, name);
    if (seconds < 0) throw refuse("USAGE", `--${name} takes a number of seconds, 0 or more.`);
    return seconds;
  },
});
