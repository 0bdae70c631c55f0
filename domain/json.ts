import { isSafeNumber, LosslessNumber, parse } from "lossless-json";
import { invalid, refuse } from "./errors.ts";

type Path = (string | number)[];

/** Only a number with many digits or an exponent can change on its way into a double. */
const MAY_HOLD_INEXACT_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE])/;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

/** Parses JSON, and refuses by name a number that would not be stored exactly. */
export function parseJson(text: string, source: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (MAY_HOLD_INEXACT_NUMBER.test(text) && holdsNumber(value)) {
      refuseInexact(parse(text, null, { onDuplicateKey: ({ newValue }) => newValue }), []);
    }
    return value;
  } catch (error) {
    if (error instanceof RangeError)
      throw invalid([], "is nested far deeper than the limit (RIPLOG_MAX_JSON_DEPTH)");
    if (!(error instanceof SyntaxError)) throw error;
    throw refuse("INVALID_JSON", `${source} is not valid JSON: ${error.message.toWellFormed()}.`);
  }
}

/** Roughly how many values a JSON text holds. Each takes far more memory once parsed than the byte that it may cost. */
export function countValues(json: Uint8Array): number {
  let values = 1;
  for (let at = 0; at < json.length; at += 1) {
    const byte = json[at];
    if (byte === QUOTE)
      for (at += 1; at < json.length && json[at] !== QUOTE; ) at += json[at] === BACKSLASH ? 2 : 1;
    else if (byte === COMMA || byte === BRACKET || byte === BRACE) values += 1;
  }
  return values;
}

/** Digits inside a long string are no reason to parse it a second time. */
const holdsNumber = (value: unknown): boolean =>
  typeof value === "number" ||
  (typeof value === "object" && value !== null && Object.values(value).some(holdsNumber));

function refuseInexact(value: unknown, path: Path): void {
  if (value instanceof LosslessNumber) {
    if (isSafeNumber(value.value)) return;
    throw invalid(
      path,
      `is ${value.value.slice(0, 40)}, which a number cannot hold exactly; send it as a string`,
    );
  }
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) refuseInexact(child, [...path, key]);
}

/** Refuses what Postgres cannot store, so that no event can ever block its own projection. */
export function assertStorable(value: unknown, maxDepth: number, path: Path = []): void {
  if (typeof value === "string") {
    assertStorableText(value, path);
  } else if (typeof value === "object" && value !== null) {
    // An input's own fields, and the list that a row is in, do not count toward the depth of what they hold.
    if (path.length > maxDepth + 1) {
      throw invalid(
        path.slice(0, 3),
        `is nested deeper than the limit of ${maxDepth} levels (RIPLOG_MAX_JSON_DEPTH)`,
      );
    }
    for (const [key, child] of Object.entries(value)) {
      path.push(key);
      assertStorableText(key, path);
      assertStorable(child, maxDepth, path);
      path.pop();
    }
  }
}

function assertStorableText(text: string, path: Path): void {
  if (text.includes("\0")) throw invalid(path, "holds a NUL character, which text cannot");
  if (!text.isWellFormed()) throw invalid(path, "holds half of a UTF-16 surrogate pair");
}

export const isJsonObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
