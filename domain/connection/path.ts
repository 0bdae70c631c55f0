import { invalid } from "../errors.ts";

/** Only ASCII, because a path need not decode to UTF-8. */
const percentDecode = (text: string) => text.replace(/%[0-7][\da-f]/gi, decodeURIComponent);

/** The one spelling of a path, which is both what is matched and what is sent, and any query that came with it. */
export function normalPath(given: string): { path: string; query: URLSearchParams } {
  if (/^\/\/|^[a-z]+:\/\/|[\\#\p{Cc}]/iu.test(given))
    throw invalid("path", "must be a path under the base URL, with no host, backslash or fragment");
  const url = new URL(`http://upstream/${given.replace(/^\//, "")}`);
  const path = url.pathname.replace(/%[\da-f]{2}/gi, (code) =>
    /^[\w~-]$/.test(percentDecode(code)) ? percentDecode(code) : code.toUpperCase(),
  );
  // Some servers decode a path, even twice, or cut a segment at `;`, before they resolve it.
  if (/[/\\]\.\.([/\\;?#\s\0]|$)/.test(percentDecode(percentDecode(percentDecode(path)))))
    throw invalid("path", "must not hold an encoded `..` segment");
  return { path, query: url.searchParams };
}

/** `*` stands for anything, slashes too. It never backtracks, whatever the pattern. */
function fits(path: string, pattern: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return path === first;
  let at = first.length;
  for (const part of middle) {
    const found = path.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return path.startsWith(first) && path.slice(at).endsWith(last);
}

export const isAllowed = (path: string, patterns: string[] | null) =>
  patterns === null || patterns.some((pattern) => fits(path, pattern));
