import { once } from "node:events";
import type { Dispatcher } from "undici";
import {
  type Answered,
  type Egress,
  type Exchange,
  httpTarget,
  type Outgoing,
  type Pinned,
} from "../../commands/egress.ts";
import { codeOf, notSent } from "./pin.ts";

export async function request(outgoing: Outgoing, pin: Egress["pin"]): Promise<Exchange> {
  const target = httpTarget(outgoing.url);
  if (!target)
    return notSent("invalid", "The URL must be http or https, with no user name or password in it.");
  const { url, port } = target;

  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, outgoing.timeoutMs);
  outgoing.signal?.addEventListener("abort", end);
  try {
    const pinned = await Promise.race([pin(url.hostname, port), once(ending.signal, "abort")]);
    if (Array.isArray(pinned) || outgoing.signal?.aborted) return tooSlow(url);
    return pinned.outcome === "pinned" ? await exchange(url, pinned, outgoing, ending.signal) : pinned;
  } finally {
    clearTimeout(timer);
    outgoing.signal?.removeEventListener("abort", end);
  }
}

const tooSlow = (url: URL) => notSent("timeout", `${url.host} could not be reached in time.`);

/** Each request has a connection of its own, which is how one that never connected is known not to have left. */
async function exchange(
  url: URL,
  { addresses }: Pinned,
  outgoing: Outgoing,
  signal: AbortSignal,
): Promise<Exchange> {
  const { Client } = await import("undici");
  if (signal.aborted) return tooSlow(url);
  const client = new Client(url.origin, {
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: { autoSelectFamily: true, lookup: (_host, _options, found) => found(null, addresses) },
  });
  let connected = false;
  client.once("connect", () => {
    connected = true;
  });
  signal.addEventListener("abort", () => void client.destroy());
  try {
    const { method, headers, body, maxBytes } = outgoing;
    const response = await client.request({ path: url.pathname + url.search, method, headers, body });
    return await readAnswer(response, maxBytes, signal);
  } catch (error) {
    const code = codeOf(error);
    if (connected) {
      return signal.aborted
        ? { outcome: "maybe_sent", reason: "timeout", message: `${url.host} did not answer in time.` }
        : { outcome: "maybe_sent", reason: "broken", message: `${url.host} gave no answer (${code}).` };
    }
    if (signal.aborted) return tooSlow(url);
    return code === "UND_ERR_INVALID_ARG" || code === "UND_ERR_NOT_SUPPORTED"
      ? notSent("invalid", "The method, the path or a header cannot be sent over HTTP.")
      : notSent("unreachable", `${url.host} could not be reached (${code}).`);
  } finally {
    await client.destroy();
  }
}

async function readAnswer(
  response: Dispatcher.ResponseData,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Answered> {
  const chunks: Buffer[] = [];
  let size = 0;
  let cut: Answered["cut"];
  try {
    for await (const chunk of response.body) {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBytes) continue;
      cut = "too_large";
      break;
    }
  } catch {
    cut = signal.aborted ? "timeout" : "broken";
  }
  const headers = Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]);
  return {
    outcome: "answered",
    status: response.statusCode,
    headers: Object.fromEntries(headers),
    body: Buffer.concat(chunks, Math.min(size, maxBytes)),
    cut,
  };
}
