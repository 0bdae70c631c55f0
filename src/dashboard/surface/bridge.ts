import { callFor, MALFORMED, type SdkReply } from "../../../domain/surface/protocol.ts";
import { call, type Output, Refused } from "../api/call.ts";

export type Surface = Output<"surface.get">;

type Owned = Pick<Surface, "publicId" | "ownerId">;

async function replyTo(message: unknown, { publicId, ownerId }: Owned): Promise<SdkReply> {
  const asked = callFor(message, publicId);
  if (!asked) return MALFORMED;
  try {
    return { ok: true, data: await call(asked.name, asked.input, { account: ownerId }) };
  } catch (error) {
    return error instanceof Refused ? { ok: false, error: error.code, message: error.message } : MALFORMED;
  }
}

/** Answers the SDK of the surface in `frame`, a call at a time, and returns how to stop. The login never leaves this page. */
export function bridge(frame: HTMLIFrameElement, surface: Owned): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let queue = Promise.resolve();
  function hear({ source, data, ports: [port] }: MessageEvent) {
    if (!port || !source || source !== frame.contentWindow?.[0]) return;
    queue = queue.then(async () =>
      signal.aborted ? undefined : port.postMessage(await replyTo(data, surface)),
    );
  }
  addEventListener("message", hear, { signal });
  return () => listening.abort();
}
