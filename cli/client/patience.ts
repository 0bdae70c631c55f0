import type { Request } from "./operations.ts";

/** Importing, copying or erasing the largest table, or indexing the largest text, takes minutes. */
const LARGE_WORK_MS = 30 * 60_000;

const LARGE_BYTES = 1024 * 1024;

/** The work of these grows with what is stored, however small the request is. */
const COPIES_OR_ERASES = /\.(fork|bulk|delete|delete-version|redact|unmount)$/;

/** Gives the server longer where a write may be large work, since it is answered only when all is done. */
export function allowingForLargeWork(request: Request): Request {
  const { operation, input, source, extraMs = 0 } = request;
  const size = source?.sizeBytes ?? `${input.content ?? ""}`.length;
  const large = size > LARGE_BYTES || COPIES_OR_ERASES.test(operation);
  return large ? { ...request, extraMs: extraMs + LARGE_WORK_MS } : request;
}
