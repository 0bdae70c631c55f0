import { invalid } from "../errors.ts";
import { fold } from "../search/words.ts";
import { firstCharacters, oneLine } from "../text.ts";

/** A note that is given no title takes its first line. */
export function titleFrom(field: string, body: string): string {
  const line = /[^\s\p{Cc}#].*/u.exec(body)?.[0];
  if (!line) throw invalid(field, "must not be blank in a note that has no title");
  return oneLine(field, firstCharacters(line, 80));
}

/** `2027-01-02-pricing-ideas`. Letters of any script stay. */
export function noteSlug(title: string, now: string): string {
  const words = fold(title).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? ["note"];
  return `${now.slice(0, 10)}-${firstCharacters(words.join("-"), 60).replace(/-$/, "")}`;
}
