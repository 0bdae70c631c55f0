import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { refuse } from "../../domain/errors.ts";
import type { Operation } from "../catalog.ts";

/** Some 16,000 tokens. Clients begin to cut or refuse answers not far above that. */
export const ANSWER_BYTES = 64 * 1024;

/** What a part may grow to once it is escaped as JSON, or is base64. The rest is for its envelope. */
const ESCAPED_BYTES = ANSWER_BYTES - 2048;
const PART_BYTES = (3 * ESCAPED_BYTES) / 4;

/** A page size at which an answer like `data` would fit, if the operation has one and it can be lowered. */
export function shorterPage({ input }: Operation, data: unknown, limit: unknown): number | undefined {
  if (!("limit" in input.properties)) return undefined;
  const lists = Array.isArray(data) ? [data] : Object.values(Object(data)).filter(Array.isArray);
  const items = Math.min(Math.max(0, ...lists.map(({ length }) => length)), Number(limit) || Infinity);
  const share = (0.9 * ANSWER_BYTES) / Buffer.byteLength(JSON.stringify(data));
  return items > 1 ? Math.max(1, Math.min(items - 1, Math.floor(items * share))) : undefined;
}

/**
 * The part of some bytes that a cursor names. A cursor is an offset and the digest of all before it, so any node
 * can continue it, and the parts always add up to one answer that was really given.
 */
export async function partOf(chunks: AsyncIterable<Buffer> | Iterable<Buffer>, cursor = "0") {
  const offset = Number.parseInt(cursor, 10) || 0;
  const before = createHash("sha256");
  const cursorAt = (at: number) => (at === 0 ? "0" : `${at}.${before.copy().digest("hex").slice(0, 12)}`);
  const kept: Buffer[] = [];
  let seen = 0;
  for await (const chunk of chunks) {
    const start = Math.max(0, offset - seen);
    before.update(chunk.subarray(0, start));
    if (start < chunk.length) kept.push(chunk.subarray(start));
    seen += chunk.length;
    if (seen > offset + PART_BYTES) break;
  }
  if (cursor !== cursorAt(offset))
    throw refuse("ANSWER_CHANGED", "That `part` does not continue the answer as it is now.");

  const rest = Buffer.concat(kept);
  const text = leadingText(rest, PART_BYTES);
  const bytes = text ?? rest.subarray(0, PART_BYTES);
  before.update(bytes);
  return {
    piece: text ? { offset, text: bytes.toString() } : { offset, base64: bytes.toString("base64") },
    next_part: bytes.length < rest.length ? cursorAt(offset + bytes.length) : null,
  };
}

/** As many whole characters as fit, unless the bytes are not text. */
function leadingText(bytes: Buffer, most: number): Buffer | undefined {
  let end = most;
  while (end > most - 3 && (bytes[end] ?? 0) >> 6 === 0b10) end--;
  const text = bytes.subarray(0, end);
  if (!isUtf8(text) || text.includes(0)) return undefined;
  return Buffer.byteLength(JSON.stringify(`${text}`)) <= ESCAPED_BYTES ? text : leadingText(bytes, most >> 1);
}
