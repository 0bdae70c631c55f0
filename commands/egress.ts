export interface Outgoing {
  url: string;
  method: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  /** For the whole exchange, from finding the address to the last byte. */
  timeoutMs: number;
  /** No more of the response's body than this is read. */
  maxBytes: number;
  signal?: AbortSignal;
}

/** The other side gave a status, whichever it was. A redirect is an answer, and is never followed. */
export interface Answered {
  outcome: "answered";
  status: number;
  /** Names are in lower case, and repeated ones are joined by commas. */
  headers: Record<string, string>;
  body: Buffer;
  /** Why `body` is only the start of what was sent, if it is. */
  cut?: "too_large" | "timeout" | "broken";
}

/** No connection was made, so trying again cannot do anything twice. */
export interface NotSent {
  outcome: "not_sent";
  reason: "invalid" | "blocked" | "unreachable" | "timeout";
  /** Names the host at most: a URL's path may be a secret. */
  message: string;
}

/** The request may have arrived, and been acted on. */
export interface MaybeSent {
  outcome: "maybe_sent";
  reason: "timeout" | "broken";
  message: string;
}

export type Exchange = Answered | NotSent | MaybeSent;

/** Connect to one of these and never to the name, whose next lookup may differ. */
export interface Pinned {
  outcome: "pinned";
  addresses: { address: string; family: number }[];
}

/**
 * The only way out of the server. It reaches public addresses, and those that RIPLOG_EGRESS_ALLOW names.
 * Neither method throws.
 */
export interface Egress {
  request(outgoing: Outgoing): Promise<Exchange>;
  /** For a client that makes its own connection, such as one for SMTP. */
  pin(host: string, port: number): Promise<Pinned | NotSent>;
}

/** Where a URL leads, if it is one that can be requested. */
export function httpTarget(text: string): { url: URL; port: number } | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  return { url, port: Number(url.port || (url.protocol === "https:" ? 443 : 80)) };
}
