import sql, { empty, type Sql } from "sql-template-tag";
import Type from "typebox";
import { invalid } from "../../domain/errors.ts";
import { isUuid } from "../../domain/schema.ts";
import { isoMs } from "../../domain/time.ts";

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

/** Cuts a page from items of which one more than `limit` was fetched. */
export function pageOf<Item>(items: Item[], limit: number, cursorOf: (item: Item) => string) {
  return items.slice(0, limit).map((item, index) => ({
    ...item,
    nextCursor: index === limit - 1 && items.length > limit ? cursorOf(item) : undefined,
  }));
}
