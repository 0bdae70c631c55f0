import { setTimeout as sleep } from "node:timers/promises";
import type { Envelope } from "../../domain/envelope.ts";
import type { UploadedFile } from "../../domain/file/upload.ts";
import { digest } from "../../domain/mint.ts";
import { withProgress } from "../file/progress.ts";
import type { Source } from "../file/source.ts";
import { envelopeOf, transmit, Unanswered } from "./http.ts";
import { type Request, uploadedFile } from "./operations.ts";
import { type Delivery, deliver } from "./retry.ts";

/** Attempts in a row that may get no further before the upload is left for `rip request resume`. */
const MAX_STALLS = 3;

/** The server is silent while it hashes and flushes a file, which is assumed to go at least this fast. */
const BYTES_PER_MS = 5000;

/** How a write names its file. The name follows from the key and the bytes, so a retry is the same request. */
export const fileField = (key: string, { sizeBytes, sha256 }: Source): UploadedFile => ({
  upload: digest(`${key}\n${sha256}`),
  sizeBytes,
  sha256,
});

/**
 * Sends a write that names a file. The server answers how much of the file it has, until it has it all, so a
 * first attempt, a resumed one and a repeated one all take the same steps.
 */
export async function deliverWithFile(base: URL, request: Request, source: Source): Promise<Delivery> {
  const write = { ...request, extraMs: source.sizeBytes / BYTES_PER_MS };
  let [furthest, stalls] = [-1, 0];
  for (;;) {
    const { last, uncertain } = await deliver(base, write);
    if (last instanceof Unanswered) return { last, uncertain: uncertain || furthest >= 0 };
    if (!("ok" in last) || last.ok || last.error !== "UPLOAD_INCOMPLETE") return { last, uncertain };
    const offset = Number(last.offset);
    stalls = offset > furthest ? 0 : stalls + 1;
    furthest = Math.max(furthest, offset);
    if (stalls === MAX_STALLS) return { last, uncertain: true };

    const sent = await sendFrom(offset, base, request, source).catch((error) => {
      if (error instanceof Unanswered) return sleep(200 * 2 ** stalls, undefined);
      throw error;
    });
    if (sent && !sent.ok && sent.error !== "UPLOAD_INCOMPLETE") return { last: sent, uncertain: false };
  }
}

async function sendFrom(offset: number, base: URL, request: Request, source: Source): Promise<Envelope> {
  const response = await transmit(base, request, {
    method: "PUT",
    path: `/v0/uploads/${uploadedFile(request.input)?.upload}?offset=${offset}`,
    body: {
      length: source.sizeBytes - offset,
      chunks: withProgress("Uploading", source.from(offset), {
        done: offset,
        total: source.sizeBytes,
        quiet: source.quiet,
      }),
    },
  });
  return envelopeOf(response, base);
}
