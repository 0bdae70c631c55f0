import { Readable } from "node:stream";
import type { Envelope } from "../../domain/envelope.ts";
import { exchange, Unanswered } from "./http.ts";
import type { Request } from "./operations.ts";
import { allowingForLargeWork } from "./patience.ts";

const FIRST_DELAY_MS = 100;

/** No new attempt starts after this long. */
const PATIENCE_MS = 6000;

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
  const deadline = Date.now() + PATIENCE_MS;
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
    } else {
      uncertain ||= ["OUTCOME_UNKNOWN", "UNFINISHED"].includes(last.error);
    }
    if (Date.now() + delay > deadline) return { last, uncertain };
    await new Promise((resume) => setTimeout(resume, delay));
  }
}
