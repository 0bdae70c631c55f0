import { Readable } from "node:stream";
import type { Envelope } from "../../domain/envelope.ts";
import { exchange, Unanswered } from "./http.ts";
import type { Request } from "./operations.ts";
import { allowingForLargeWork } from "./patience.ts";

const FIRST_DELAY_MS = 100;

/** No new attempt starts after this long. */
const PATIENCE_MS = 6000;

/** A server that says it is rebuilding is waited for much longer, and asked at a steady pace. */
const REBUILD_PATIENCE_MS = 15 * 60_000;
const REBUILD_DELAY_MS = 500;
const NOTICE_EVERY_MS = 5000;

export interface Delivery {
  last: Envelope | Readable | Unanswered;
  /** Some attempt may have been applied, and none has said that it is done. */
  uncertain: boolean;
}

/** Sends a request until it is answered for good. Every attempt bears the same key, so a write applies once. */
export const deliver = (base: URL, request: Request) =>
  retrying(() => exchange(base, allowingForLargeWork(request)), request.signal);

export async function retrying(
  attempt: () => Promise<Envelope | Readable>,
  signal?: AbortSignal,
): Promise<Delivery> {
  const started = Date.now();
  let deadline = started + PATIENCE_MS;
  let noticeAt = started;
  let uncertain = false;
  for (let delay = FIRST_DELAY_MS; ; delay *= 2) {
    const last = await attempt().catch((error) => {
      if (error instanceof Unanswered) return error;
      throw error;
    });
    if (last instanceof Unanswered) {
      signal?.throwIfAborted();
      uncertain ||= last.sent;
      // Nobody is listening, and nothing is at stake: waiting would only delay the news.
      if (!uncertain) return { last, uncertain };
    } else if (last instanceof Readable || last.ok || !last.retryable) {
      return { last, uncertain: false };
    } else if (last.error === "REBUILDING") {
      if (process.stderr.isTTY && Date.now() > noticeAt) {
        console.error(`Waiting. ${last.message}`);
        noticeAt = Date.now() + NOTICE_EVERY_MS;
      }
      delay = Math.min(delay, REBUILD_DELAY_MS);
      deadline = Math.min(Date.now() + PATIENCE_MS, started + REBUILD_PATIENCE_MS);
    } else {
      uncertain ||= ["OUTCOME_UNKNOWN", "UNFINISHED"].includes(last.error);
      if (typeof last.retry_after === "number") delay = Math.max(delay, last.retry_after * 1000);
    }
    if (Date.now() + delay > deadline) return { last, uncertain };
    await new Promise((resume) => setTimeout(resume, delay));
  }
}
