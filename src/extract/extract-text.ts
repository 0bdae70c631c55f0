import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { LRUCache } from "lru-cache";
import { refuse } from "../../domain/errors.ts";
import { oneAtATime } from "../../domain/one-at-a-time.ts";
import { limitSettings } from "../../domain/settings.ts";
import type { Document, ExtractText } from "../../readmodels/scope.ts";
import type { Extraction } from "./program.ts";

const TIME_LIMIT_MS = 20_000;
const MAX_WAITING = 8;
const MAX_CHARS = 16_000_000;

/** Extracts one document at a time, each in a process of its own, and remembers the last few for their next pages. */
export function textExtractor(): ExtractText {
  const inTurn = oneAtATime(MAX_WAITING, "Too many documents are waiting to be read.");
  const recent = new LRUCache<string, Extraction, Document>({
    maxSize: 2 * MAX_CHARS,
    sizeCalculation: (extraction) => 1000 + ("text" in extraction ? extraction.text.length : 0),
    ttl: 5 * 60_000,
    ttlAutopurge: true,
    fetchMethod: (_key, _stale, { context: document }) => inTurn(() => extractApart(document)),
  });
  return async (document, { documentBytes }) => {
    if (document.sizeBytes > documentBytes) {
      const limit = `${documentBytes} bytes (${limitSettings.documentBytes.variable})`;
      throw refuse("UNREADABLE", `The document is past the limit of ${limit}.`);
    }
    const extraction = await recent.forceFetch(`${document.format}:${document.sha256}`, {
      context: document,
    });
    if ("reason" in extraction) throw refuse("UNREADABLE", extraction.reason);
    return extraction.text;
  };
}

async function extractApart({ format, open }: Document): Promise<Extraction> {
  const bytes = await open();
  // It parses what strangers wrote, so it is given none of the server's settings.
  const child = fork(createRequire(import.meta.url).resolve("#extract-text"), [format], {
    env: {},
    execArgv: [],
    stdio: ["pipe", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  try {
    return await new Promise<Extraction>((resolve, reject) => {
      child.on("message", (extraction: Extraction) => {
        const tooLong = "text" in extraction && extraction.text.length > MAX_CHARS;
        resolve(tooLong ? { reason: `Its text is past the limit of ${MAX_CHARS} characters.` } : extraction);
      });
      child.on("close", (code, signal) => {
        if (child.killed) resolve({ reason: `Reading it takes more than ${TIME_LIMIT_MS / 1000} seconds.` });
        else reject(new Error(`Text extraction ended with ${signal ?? code}`));
      });
      child.on("error", reject);
      if (child.stdin) bytes.on("error", reject).pipe(child.stdin).on("error", reject);
    });
  } finally {
    bytes.destroy();
    child.kill("SIGKILL");
  }
}
