import { Uuid } from "../../domain/schema.ts";
import type { Operation } from "../catalog.ts";
import { type JsonSchema, standard } from "./json-schema.ts";

/** How a client gets from one page of a list to the next. */
export interface Paging {
  /** The input field that says where a page begins. */
  parameter: string;
  /** The field of `data` that holds the items, where `data` is not itself the list. */
  items?: string;
  /** Where the parameter's next value is. Without this, it is the number of items so far. */
  next?: { in: "data" | "last"; field: string };
}

const PARAMETERS = ["cursor", "after", "since_sequence", "before", "offset"];

const CURSORS = ["next_cursor", "nextCursor"];

/** Reads an operation's way of paging off its schemas, and the schema of one item. Nothing, if it has no pages. */
export function pagingOf({ kind, input, output }: Operation): (Paging & { item: JsonSchema }) | undefined {
  const parameter = PARAMETERS.find((name) => name in input.properties);
  // Without a `limit`, an `offset` counts the characters of a text.
  if (kind !== "read" || !parameter || !("limit" in input.properties)) return undefined;
  const data = standard(output);
  const lists = Object.entries(data.properties ?? {}).filter(([, { type }]) => type === "array");
  // An answer with several lists pages the first, and repeats the others.
  const [items, { items: item }] = lists[0] ?? [undefined, data];
  if (!item) return undefined;
  if (parameter === "offset") return { parameter, items, item };
  const next = nextOf(parameter, standard(input).properties?.[parameter] ?? {}, data, item);
  return next && { parameter, items, next, item };
}

function nextOf(parameter: string, given: JsonSchema, data: JsonSchema, item: JsonSchema): Paging["next"] {
  const within = (place: "data" | "last", { properties = {} }: JsonSchema, fields: string[]) => {
    const field = fields.find((each) => each in properties);
    return field ? { in: place, field } : undefined;
  };
  const cursor = within("data", data, CURSORS) ?? within("last", item, CURSORS);
  if (cursor) return cursor;
  if (parameter === "since_sequence") return within("last", item, ["sequence"]);
  if (parameter === "before") return within("last", item, ["version"]);
  return within("last", item, [given.pattern === standard(Uuid).pattern ? "id" : "slug"]);
}
