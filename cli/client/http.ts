import {
  type ClientRequest,
  request as httpRequest,
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from "node:http";
import type { Readable } from "node:stream";
import type { Envelope } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { presenting, wireForm } from "../../domain/wire-form.ts";
import { operations, type Request } from "./operations.ts";

const SILENCE_MS = 30_000;

/** No answer came. */
export class Unanswered extends Error {
  constructor(
    readonly code: string,
    /** The request may have reached the server. */
    readonly sent: boolean,
  ) {
    super(code);
  }
}

interface Message {
  method: string;
  path: string;
  /** JSON text, or bytes to stream. */
  body?: string | { length: number; chunks: AsyncIterable<Buffer> };
  headers?: OutgoingHttpHeaders;
  timeout?: number;
}

/** Who a request is from, and the run and the key that it bears. */
type Sender = Pick<Request, "apiKey" | "link" | "operator" | "run" | "key" | "signal">;

/** Calls an operation with one HTTP request. */
export async function exchange(base: URL, request: Request): Promise<Envelope | Readable> {
  const { download, kind, routes } = operations[request.operation];
  const timeout = kind === "maintenance" ? 0 : SILENCE_MS + Math.ceil(request.extraMs ?? 0);
  const response = await transmit(base, request, { ...wireForm(routes, request.input), timeout });
  if (download && response.statusCode === 200) {
    // A slow reader of our output is not a silent server.
    return response.setTimeout(0);
  }
  return envelopeOf(response, base);
}

/** It is `node:http` because `fetch` takes longer to load than a whole call takes. */
export async function transmit(base: URL, request: Sender, message: Message): Promise<IncomingMessage> {
  const { method, path, body, timeout = SILENCE_MS } = message;
  const send = base.protocol === "https:" ? (await import("node:https")).request : httpRequest;
  const options = {
    method,
    path: base.pathname.replace(/\/$/, "") + presenting(request.link, path),
    headers: { ...headersOf(request, body), ...message.headers },
    timeout,
    signal: request.signal,
  };
  return new Promise((resolve, reject) => {
    const outgoing = send(base, options, resolve);
    outgoing.on("timeout", () => outgoing.destroy(Object.assign(new Error(), { code: "TIMEOUT" })));
    outgoing.on("error", ({ code = "ERROR", syscall }: NodeJS.ErrnoException) => {
      const neverConnected = code === "ECONNREFUSED" || syscall === "connect" || syscall === "getaddrinfo";
      reject(new Unanswered(code, !neverConnected));
    });
    if (typeof body !== "object") return void outgoing.end(body);
    // An answer that comes before the body is all sent is a refusal, and the rest need not go.
    outgoing.on("response", (response) =>
      response.on("end", () => outgoing.writableEnded || outgoing.destroy()),
    );
    stream(body.chunks, outgoing).catch((error) => {
      reject(error);
      outgoing.destroy();
    });
  });
}

/** Waits for each chunk to leave before it asks for the next, which may therefore reuse its memory. */
async function stream(chunks: AsyncIterable<Buffer>, outgoing: ClientRequest): Promise<void> {
  for await (const chunk of chunks) {
    await new Promise((sent) => outgoing.write(chunk, sent));
    if (outgoing.destroyed) return;
  }
  outgoing.end();
}

function headersOf({ apiKey, operator, run, key }: Sender, body: Message["body"]): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  const set = (name: string, value: string | undefined, source: string) => {
    if (value === undefined) return;
    if (!/^[ -~]+$/.test(value)) throw refuse("USAGE", `${source} must be visible ASCII text.`);
    headers[name] = value;
  };
  set("authorization", apiKey && `Bearer ${apiKey}`, "The API key");
  set("x-rip-account", operator?.account, "--agent");
  set("x-rip-run", run, "TOKENRIP_RUN_ID");
  set("idempotency-key", key, "--key");
  if (body === undefined) return headers;
  if (typeof body === "object")
    return { ...headers, "content-type": "application/octet-stream", "content-length": body.length };
  return { ...headers, "content-type": "application/json", "content-length": Buffer.byteLength(body) };
}

export const envelopeOf = async (response: IncomingMessage, base: URL) =>
  envelopeIn(await textOf(response), response, base);

export function textOf(response: IncomingMessage): Promise<string> {
  return new Promise<string>((resolve, reject) => {
    let received = "";
    response.setEncoding("utf8");
    response.on("data", (chunk) => {
      received += chunk;
    });
    response.on("end", () => resolve(received));
    response.on("error", ({ code = "ERROR" }: NodeJS.ErrnoException) => reject(new Unanswered(code, true)));
  });
}

export function envelopeIn(text: string, response: IncomingMessage, base: URL): Envelope {
  if (/^\{"(schema_version|ok)":/.test(text)) return JSON.parse(text);
  // A proxy answers so when it has lost the server, perhaps after passing the request on.
  const status = response.statusCode ?? 0;
  if (status >= 500) throw new Unanswered(`HTTP ${status}`, true);
  throw refuse("NETWORK_ERROR", `${base.origin} answered HTTP ${status}, and not as a Riplog server does.`);
}
