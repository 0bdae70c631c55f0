import type { Paging } from "../src/schema/paging.ts";
import type { Success } from "./types.ts";

type Fields = Record<string, unknown>;

/** Each page of a list, with its items. A list that does not say where it ends is asked until a page is empty. */
export async function* pagesOf(
  { parameter, items: holder, next }: Paging,
  input: Fields,
  call: (input: Fields) => Promise<Success<unknown>>,
): AsyncGenerator<{ page: Success<unknown>; items: Fields[] }> {
  for (let from = input[parameter], isFirst = true; ; isFirst = false) {
    const page = await call({ ...input, [parameter]: from });
    const items: Fields[] = holder ? Object(page.data)[holder] : page.data;
    if (items.length > 0 || isFirst) yield { page, items };
    const places = { data: page.data, last: items.at(-1) };
    const counted = items.length > 0 ? Number(from ?? 0) + items.length : undefined;
    from = next ? Object(places[next.in])[next.field] : counted;
    if (from === undefined || from === null) return;
  }
}
