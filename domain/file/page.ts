import { invalid, refuse } from "../errors.ts";

/** The text of UTF-8 bytes, in pieces that each end on a whole character. */
export async function* decoded(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const decode = (chunk?: Uint8Array) => {
    try {
      if (!chunk?.includes(0)) return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {}
    throw refuse("UNREADABLE", "The content is not UTF-8 text.");
  };
  for await (const chunk of bytes) yield decode(chunk);
  yield decode();
}

/** Where `text` is after at most `count` characters from `index`, and how many those were. */
function advance(text: string, index: number, count: number): { index: number; count: number } {
  const stretch = text.slice(index, index + count);
  if (!/[\ud800-\udbff]/.test(stretch)) return { index: index + stretch.length, count: stretch.length };
  let [at, passed] = [index, 0];
  for (; passed < count && at < text.length; passed++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return { index: at, count: passed };
}

/** Up to `maxChars` Unicode code points from `offset`. It keeps nothing but the page, and reads no further. */
export async function pageOfText(
  pieces: AsyncIterable<string> | Iterable<string>,
  offset: number,
  maxChars: number,
): Promise<{ text: string; nextOffset: number | null }> {
  let [text, skipped, taken] = ["", 0, 0];
  for await (const piece of pieces) {
    const start = advance(piece, 0, offset - skipped);
    const end = advance(piece, start.index, maxChars - taken);
    text += piece.slice(start.index, end.index);
    skipped += start.count;
    taken += end.count;
    if (end.index < piece.length) return { text, nextOffset: offset + taken };
  }
  if (skipped < offset) throw invalid("offset", `is past the end of the text, which is at ${skipped}`);
  return { text, nextOffset: null };
}
