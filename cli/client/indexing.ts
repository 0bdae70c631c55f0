import type { Request } from "./operations.ts";

/** A write is answered only once its text can be searched, and the largest takes a minute or so to index. */
const INDEXING_MS = 300_000;

const LARGE_BYTES = 1024 * 1024;

/** These can make a large text current without sending it. */
const REUSE_TEXT = ["artifact.fork", "artifact.delete-version"];

/** Gives the server longer where a request may have it index a large text. */
export function allowingForIndexing(request: Request): Request {
  const { operation, input, source, extraMs = 0 } = request;
  const size = source?.sizeBytes ?? `${Reflect.get(input, "content") ?? ""}`.length;
  const slow = size > LARGE_BYTES || REUSE_TEXT.includes(operation);
  return slow ? { ...request, extraMs: extraMs + INDEXING_MS } : request;
}
