import { hash } from "node:crypto";
import { resolve } from "node:path";
import { Failed } from "../cli/client/failed.ts";
import { operations, type Request } from "../cli/client/operations.ts";
import { unsettledFailure } from "../cli/client/outcome.ts";
import { deliver } from "../cli/client/retry.ts";
import { unwrap } from "../cli/client/unwrap.ts";
import { deliverWithFile, fileField } from "../cli/client/upload.ts";
import { openSource, type Source } from "../cli/file/source.ts";
import { failure } from "../domain/envelope.ts";
import { Refusal, refuse } from "../domain/errors.ts";
import { RiplogError } from "./error.ts";
import type { CallOptions } from "./types.ts";

const AGAIN = "Make the same call again, with the option `key` set to this error's.";

/** Sends a call as the CLI does, but keeps nothing on disk. Failures are thrown as `Failed` or `Refusal`. */
export async function send(url: URL, request: Request, file?: CallOptions["file"]) {
  const { operation, input, key } = request;
  if (!Object.hasOwn(operations, operation)) throw refuse("USAGE", `There is no operation ${operation}.`);
  const { kind } = operations[operation];
  if (file !== undefined && kind !== "write") throw refuse("USAGE", `${operation} takes no file.`);
  const extraMs = (Number(input.wait) || 0) * 1000;
  const { last, uncertain } = await (file === undefined
    ? deliver(url, { ...request, extraMs })
    : sendWithFile(url, request, await sourceOf(file)));
  if (!uncertain || kind !== "write") return unwrap(operation, last, url);
  throw new Failed({ ...unsettledFailure(operation, last, `${key}`, `Its key is ${key}`), fix: AGAIN });
}

/** What a caller of the library is thrown in place of the CLI's own errors. */
export function publicError(
  error: unknown,
  { operation, key }: { operation: string; key?: string },
): unknown {
  if (error instanceof Failed) return new RiplogError(error.envelope, key);
  return error instanceof Refusal ? new RiplogError(failure(operation, error), key) : error;
}

function sendWithFile(url: URL, request: Request, source: Source) {
  const input = { ...request.input, file: fileField(`${request.key}`, source) };
  return deliverWithFile(url, { ...request, input, source }, source).finally(source.close);
}

async function sourceOf(file: string | Uint8Array): Promise<Source> {
  if (typeof file === "string") return openSource(resolve(file), { quiet: true });
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  return {
    quiet: true,
    sizeBytes: bytes.length,
    sha256: hash("sha256", bytes),
    async *from(offset) {
      yield bytes.subarray(offset);
    },
    close: async () => {},
  };
}
