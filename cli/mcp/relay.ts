import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { isLoopback } from "../../domain/address.ts";
import { failure } from "../../domain/envelope.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import { MCP_PATH, READ_ONLY_PATH } from "../../domain/mcp/endpoint.ts";
import type { Predicament } from "../../src/mcp-alone.ts";
import type { Client } from "../client/client.ts";
import { envelopeIn, textOf, transmit, Unanswered } from "../client/http.ts";
import { unsettledFailure } from "../client/outcome.ts";
import { retrying } from "../client/retry.ts";
import { unanswered } from "../client/unwrap.ts";
import { apiUrl, readConfig } from "../config/config.ts";
import { requireCredentials } from "../config/credentials.ts";
import { type Frame, headersOf, messagesIn } from "./frame.ts";

export type Choice = Pick<Predicament, "toolsets" | "writes">;

type Outcome = string | Omit<Predicament, keyof Choice>;

/** Makes the function that gets a frame's answers: from the server, or from this process when the server gives none. */
export function relayFor({ globals }: Client, { toolsets, writes }: Choice) {
  const path =
    (writes ? MCP_PATH : READ_ONLY_PATH) + (toolsets ? `?toolsets=${encodeURIComponent(toolsets)}` : "");
  const run = process.env.TOKENRIP_RUN_ID || undefined;
  let { agent } = globals;

  async function send(frame: Frame, signal: AbortSignal): Promise<Outcome> {
    // The key is read each time, since it may be made or rotated meanwhile. The account stays the same.
    const config = readConfig();
    const url = apiUrl(config);
    const { apiKey, identity } = requireCredentials(agent, config, url.origin);
    agent ??= identity?.accountId;
    const made = randomUUID();
    const key = `${Object(frame.params?.arguments).idempotency_key || made}`;
    const request = { apiKey, run, signal, key: made };
    const message = { method: "POST", path, headers: headersOf(frame), body: frame.line, timeout: 0 };
    const { last, uncertain } = await retrying(async () => {
      const response = await transmit(url, request, message);
      const body = await textOf(response);
      const isMcp = response.statusCode === 202 || /"jsonrpc":/.test(body);
      return isMcp ? Readable.from([body]) : envelopeIn(body, response, url);
    }, signal);
    if (last instanceof Readable) return (await last.toArray()).join("");
    const isDown = last instanceof Unanswered && last.code === "ECONNREFUSED" && isLoopback(url.hostname);
    return {
      offline: isDown ? { origin: url.origin, apiKey, run } : undefined,
      failure({ name, kind }) {
        if (uncertain && kind === "write")
          return unsettledFailure(name, last, key, `Call it again with the idempotency_key ${key}`);
        return last instanceof Unanswered ? failure(name, unanswered(last, url)) : { ...last, command: name };
      },
    };
  }

  return async (frame: Frame, signal: AbortSignal): Promise<string[]> => {
    // Its writes would all bear one key.
    if (/^\s*\[/.test(frame.line)) throw refuse("USAGE", "Send one message a line, and no batches.");
    const outcome = await send(frame, signal).catch((error): Outcome => {
      if (error instanceof Refusal) return { failure: ({ name }) => failure(name, error) };
      throw error;
    });
    if (typeof outcome === "string") return messagesIn(outcome);
    const { respondAlone } = await import("../../src/mcp-alone.ts");
    const posted = { headers: headersOf(frame), body: frame.line };
    return messagesIn((await respondAlone(posted, { toolsets, writes, ...outcome })).body);
  };
}
