import { Readable } from "node:stream";
import contentDisposition from "content-disposition";
import type { FastifyReply } from "fastify";
import mime from "mime";
import parseRange from "range-parser";
import { essenceOf, safeFileName } from "../../domain/file/media.ts";
import type { Download, StoredBytes } from "../../readmodels/operation.ts";
import type { ByteRange } from "../../readmodels/scope.ts";

/** Users' content is never run as a page of this origin, nor sniffed into being one. */
const CONTENT_HEADERS = {
  "content-security-policy": "sandbox; default-src 'none'",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
  // The URL may hold a share link, which a page must not pass on to the sites that it links.
  "referrer-policy": "no-referrer",
};

/** A day, and not for ever, because that is how long a deleted asset can outlive its deletion in a cache. */
const CACHEABLE_HEADERS = {
  "cache-control": "public, max-age=86400, immutable",
  "access-control-allow-origin": "*",
};

/** A script from this origin would be trusted by this origin's pages, whoever uploaded it. */
const SCRIPT = /script|^application\/(wasm|node)$/;

const SHOWN = /^(image|audio|video)\/|^text\/(plain|html|markdown)$|^application\/(json|pdf)$/;

export async function sendDownload(reply: FastifyReply, download: Download): Promise<FastifyReply> {
  const { mimeType, sizeBytes, stored } = download;
  const whole = typeof download.body === "string" ? Readable.from(Buffer.from(download.body)) : download.body;
  const essence = essenceOf(mimeType);
  reply.headers(CONTENT_HEADERS).type(SCRIPT.test(essence) ? "text/plain; charset=utf-8" : mimeType);
  // Without this, nginx holds events back until it has a buffer full.
  if (essence === "text/event-stream") reply.header("x-accel-buffering", "no");
  if (sizeBytes !== undefined) reply.header("content-length", sizeBytes);
  if (stored) reply.headers(storedHeaders(stored, essence));

  const wanted = stored ? negotiate(reply, stored, sizeBytes ?? 0) : "whole";
  const isHead = reply.request.method === "HEAD";
  if (wanted === "whole" && !isHead) return reply.send(whole);
  whole.destroy();
  return reply.send(typeof wanted === "object" && !isHead ? await stored?.part(wanted) : Readable.from([]));
}

function storedHeaders({ title, sha256, cacheable }: StoredBytes, essence: string) {
  const fileName = safeFileName(title, /\.\w+$/.test(title) ? null : mime.getExtension(essence));
  return {
    etag: `"${sha256}"`,
    "accept-ranges": "bytes",
    "content-disposition": contentDisposition(fileName, {
      type: SHOWN.test(essence) ? "inline" : "attachment",
      fallback: fileName.replace(/[^ -~]/gu, "_"),
    }),
    ...(cacheable && CACHEABLE_HEADERS),
  };
}

/** Sets the status for a conditional or partial request, and says which bytes go with it. */
function negotiate(reply: FastifyReply, { sha256 }: StoredBytes, size: number): "whole" | "none" | ByteRange {
  const etag = `"${sha256}"`;
  const { range = "", "if-none-match": held = "", "if-range": expected = etag } = reply.request.headers;
  if (held === "*" || held.includes(etag)) {
    reply.code(304).removeHeader("content-length");
    return "none";
  }
  const ranges =
    range.startsWith("bytes=") && expected === etag && parseRange(size, range, { combine: true });
  if (ranges === -1) {
    reply
      .code(416)
      .headers({ "content-range": `bytes */${size}`, "content-length": 0, "cache-control": "no-store" });
    return "none";
  }
  const [only, another] = Array.isArray(ranges) ? ranges : [];
  if (!only || another) return "whole";
  const { start, end } = only;
  reply
    .code(206)
    .headers({ "content-range": `bytes ${start}-${end}/${size}`, "content-length": end - start + 1 });
  return { start, end };
}
