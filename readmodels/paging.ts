import sql, { empty, type Sql } from "sql-template-tag";
import Type from "typebox";
import { invalid } from "../domain/errors.ts";
import { isUuid } from "../domain/schema.ts";
import { isoMs } from "../domain/time.ts";

/** Cuts a page from items of which one more than `limit` was fetched, and says where the next begins. */
export function cutPage<Item>(found: Item[], limit: number, cursorOf: (item: Item) => string | number) {
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return { page, next_cursor: last === undefined ? null : `${cursorOf(last)}` };
}

/** The Tokenrip CLI needs a list to be a bare array, so the last item of a page says where the next begins. */
export const NextCursor = Type.Optional(
  Type.String({ description: "On the last item, when there are more: the `cursor` of the next page." }),
);

export const cursorAt = (time: string, id: string) => `${time}_${id}`;

/** `and <columns> < <cursor>`, for a list that is ordered by a time and an id, both descending. */
export function andBefore(columns: Sql, cursor: string | undefined): Sql {
  if (!cursor) return empty;
  const [time = "", id = ""] = cursor.split("_");
  if (!(isoMs(time) >= 0) || !isUuid(id)) throw invalid("cursor", "must be what nextCursor gave");
  return sql`and (${columns}) < (${new Date(time).toISOString()}::timestamptz, ${id}::uuid)`;
}

/** As `cutPage`, for a list that is a bare array. */
export function barePage<Item>(items: Item[], limit: number, cursorOf: (item: Item) => string) {
  return items.slice(0, limit).map((item, index) => ({
    ...item,
    nextCursor: index === limit - 1 && items.length > limit ? cursorOf(item) : undefined,
  }));
}

export const MAX_INT64 = 2n ** 63n - 1n;

/** The position that a page starts below. An empty cursor starts at the newest attempt. */
export function pageCursor(given = ""): string | undefined {
  if (given === "") return undefined;
  if (!/^\d{1,40}$/.test(given) || BigInt(given) < 1n || BigInt(given) > MAX_INT64) {
    throw invalid("cursor", "must be the positive whole number that next_cursor gave");
  }
  return given;
}
