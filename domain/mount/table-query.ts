import { invalid, Refusal } from "../errors.ts";
import { parseJson } from "../json.ts";
import type { JsonObject } from "../schema.ts";
import type { Column } from "../table/column.ts";

/** The name of the column in a filter's key, which may have `[operator]` after it. */
export const columnIn = (key: string, columns: Column[]) =>
  columns.find(({ name }) => name === key || name === key.replace(/\[\w*\]$/, ""));

/**
 * Reads `column:value,column:value`. Nothing in it is escaped, so a comma begins another pair only where a
 * known column and a colon follow it.
 */
export function joinedFilters(text: string, columns: Column[]): [string, string][] {
  const pairs: [string, string][] = [];
  for (const piece of text.split(",")) {
    const [, key, value = ""] = /^([^:]+):(.*)$/s.exec(piece) ?? [];
    const last = pairs.at(-1);
    if (key && (!last || columnIn(key, columns))) pairs.push([key, value]);
    else if (last) last[1] += `,${piece}`;
    else throw invalid("filter", "must be column:value, with commas between several");
  }
  return pairs;
}

/** Reads `column`, `column:asc` or `column:desc`. */
export function sortOf(text: string) {
  const [, name = text, order] = /^(.+):(asc|desc)$/s.exec(text) ?? [];
  return { name, order: order === "desc" ? ("desc" as const) : ("asc" as const) };
}

/** Gives each value that came as text its column's type. What will not take it is left for the table to refuse. */
export const coerced = (data: JsonObject, columns: Column[]): JsonObject =>
  Object.fromEntries(
    Object.entries(data).map(([name, value]) => {
      const column = columns.find((each) => each.name === name);
      return [name, column && typeof value === "string" ? fromText(value, column) : value];
    }),
  );

function fromText(text: string, { type }: Column): unknown {
  if (type === "text") return text;
  if (text === "") return null;
  if (type !== "number" && type !== "boolean" && type !== "json") return text;
  try {
    return parseJson(text, "The value");
  } catch (error) {
    if (error instanceof Refusal) return text;
    throw error;
  }
}
