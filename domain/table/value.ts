import { isSafeNumber } from "lossless-json";
import { digest } from "../mint.ts";
import type { JsonObject } from "../schema.ts";
import { isoMs } from "../time.ts";
import type { Column } from "./column.ts";

/** Text that a number column takes for the number that it spells. Postgres reads the same pattern. */
export const DECIMAL = /^-?[0-9]{1,30}(\.[0-9]{1,30})?$/;

/** Text is ordered by this many characters, which is what an index entry has room for. */
export const ORDERED_LENGTH = 400;

/** A column may be called `constructor`, which every object seems to have. */
export const cellOf = (data: JsonObject, name: string) => (Object.hasOwn(data, name) ? data[name] : null);

/** A value as its column's type compares it, or null when it has no exact meaning in that type. */
export function comparable({ type }: Column, value: unknown): number | string | null {
  if (typeof value === "object") return null;
  const text = `${value}`;
  switch (type) {
    case "number":
      return typeof value === "number" || (DECIMAL.test(text) && isSafeNumber(text))
        ? Number(value) + 0
        : null;
    case "date":
      return instantOf(value);
    case "boolean":
      return text === "true" || text === "false" ? text : null;
    default:
      return text;
  }
}

function instantOf(value: unknown): number | null {
  const ms = typeof value === "string" && value[4] === "-" ? isoMs(value) : Number.NaN;
  return Number.isNaN(ms) ? null : ms;
}

export function instantsIn(data: JsonObject): Record<string, number> | null {
  const instants: [string, number][] = [];
  for (const name in data) {
    const ms = instantOf(data[name]);
    if (ms !== null) instants.push([name, ms]);
  }
  return instants.length > 0 ? Object.fromEntries(instants) : null;
}

/** Text of a bounded length that is equal where two values are, and whose bytes sort as they do. */
export function keyOf(column: Column, value: unknown): string | null {
  const compared = comparable(column, value);
  if (typeof compared === "number") return sortableBits(compared);
  if (compared === null || compared.length <= ORDERED_LENGTH) return compared;
  return compared.slice(0, ORDERED_LENGTH).toWellFormed() + digest(compared);
}

/** A double's bits sort as it does once the sign is flipped, and for a negative one all the others too. */
function sortableBits(number: number): string {
  const bits = Buffer.allocUnsafe(8);
  bits.writeDoubleBE(Math.abs(number));
  bits.writeUInt8(bits.readUInt8(0) | 0x80);
  return Buffer.from(number < 0 ? bits.map((byte) => ~byte) : bits).toString("hex");
}

/** No column's name has a control character. */
export const JOINT = "\t";

/** The key that several columns make together. A row with none of them has none. */
export function jointKey(columns: Column[], data: JsonObject) {
  const parts = columns.filter(({ inKey }) => inKey).sort((one, other) => (one.name < other.name ? -1 : 1));
  if (parts.length === 0) return undefined;
  const values = parts.map((column) => {
    const cell = cellOf(data, column.name);
    return comparable(column, cell) ?? cell;
  });
  return {
    column: `${JOINT}${digest(JSON.stringify(parts.map(({ name, type }) => [name, type])))}`,
    key: values.every((value) => value === null) ? null : digest(JSON.stringify(values)),
  };
}

/** What the index of a table's unique values is searched by. */
export function keysIn(columns: Column[], data: JsonObject) {
  const joint = jointKey(columns, data);
  const keys = columns
    .filter((column) => column.unique)
    .map((column) => ({ column: column.name, key: keyOf(column, cellOf(data, column.name)) }));
  return joint ? [...keys, joint] : keys;
}
