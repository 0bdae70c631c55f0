import { hash, randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import type { Caller } from "../../domain/caller.ts";
import { invalid } from "../../domain/errors.ts";
import { stagedName, type UploadedFile } from "../../domain/file/upload.ts";
import { digest } from "../../domain/mint.ts";
import type { Staging } from "../../readmodels/scope.ts";
import type { ToolCall } from "./call.ts";

const INLINE_BYTES = 256 * 1024;

/** Stages the bytes that came in `file`, and has `write` run on the name that an upload of them would have. */
export async function withInlineFile<Result>(
  { input, idempotencyKey }: ToolCall,
  { caller, staging }: { caller: Caller; staging: Staging },
  write: (file: UploadedFile) => Promise<Result>,
): Promise<Result> {
  const bytes = Buffer.from(typeof input.file === "string" ? input.file : "", "base64");
  // Node passes over whatever is not base64, which would store other bytes than were meant.
  if (bytes.toString("base64") !== input.file) throw invalid("file", "must be padded base64, on one line");
  if (bytes.length > INLINE_BYTES) {
    const problem = `is past the limit of ${INLINE_BYTES} bytes for an inline file; \`rip artifact upload\` takes more`;
    throw invalid("file", problem, "PAYLOAD_TOO_LARGE");
  }
  const sha256 = hash("sha256", bytes);
  // A retry has to be the same request, so the name follows from the key and the bytes.
  const upload = digest(`${idempotencyKey ?? randomUUID()}\n${sha256}`);
  const name = stagedName(caller, upload);
  try {
    await staging.write(name, 0, Readable.from(bytes));
    return await write({ upload, sizeBytes: bytes.length, sha256 });
  } finally {
    await staging.remove(name);
  }
}
