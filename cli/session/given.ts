import { type ErrorCode, refuse } from "../../domain/errors.ts";
import { isJsonObject } from "../../domain/json.ts";
import { inlineJson, inlineText, readJson, readText } from "../files.ts";

type Given = Record<string, unknown>;

/** The names of the flag that holds a value, and of the flag that names a file with it. */
type Pair = [inline: string, file: string];

function either(flags: Given, [inline, file]: Pair, code: ErrorCode) {
  if ((flags[inline] === undefined) === (flags[file] === undefined))
    throw refuse(code, `Give exactly one of --${inline} and --${file}.`);
  return { inFile: flags[file] !== undefined, value: `${flags[inline] ?? flags[file]}` };
}

export function givenText(flags: Given, pair: Pair, code: ErrorCode): Promise<string> {
  const { inFile, value } = either(flags, pair, code);
  return inFile ? readText(value) : inlineText(value);
}

export async function givenObject(flags: Given, pair: Pair) {
  const { inFile, value } = either(flags, pair, "INVALID_RECORD");
  const parsed = await (inFile ? readJson(value) : inlineJson(value, pair[0]));
  if (isJsonObject(parsed)) return parsed;
  throw refuse("INVALID_RECORD", `--${pair[inFile ? 1 : 0]} must hold a JSON object.`);
}
