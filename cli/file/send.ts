import { refuse } from "../../domain/errors.ts";
import { pastUploadLimit } from "../../domain/file/limit.ts";
import type { UploadedFile } from "../../domain/file/upload.ts";
import type { CallOptions, Client } from "../client/client.ts";
import { listPending, uniqueId } from "../client/journal.ts";
import { uploadedFile } from "../client/operations.ts";
import { fileField } from "../client/upload.ts";
import { openSource } from "./source.ts";

/** Up to this size, hashing a file takes less time than asking whether the server would take it. */
const QUICKLY_HASHED_BYTES = 16 * 1024 * 1024;

/** A file's size and hash, for a dry run. */
export async function measure(path: string) {
  const { sizeBytes: size, sha256, close } = await openSource(path);
  await close();
  return { size, sha256 };
}

/** What the extension of a file's name says that it is. */
export async function mediaTypeOf(name: string): Promise<string | undefined> {
  return (await import("mime")).default.getType(name) ?? undefined;
}

/** Has `call` make a write that names the local file at `path`, whose bytes the client then sends as needed. */
export async function withFile<Result>(
  path: string,
  client: Client,
  call: (file: UploadedFile, options: CallOptions) => Promise<Result>,
): Promise<Result> {
  const admit = async (sizeBytes: number) => {
    if (sizeBytes <= QUICKLY_HASHED_BYTES) return;
    const { data: limits } = await client.call("artifact.upload-limit", {});
    if (sizeBytes > limits.uploadBytes) throw pastUploadLimit(limits);
  };
  const source = await openSource(path, { admit });
  try {
    const { sha256 } = source;
    const key = client.globals.key ?? uniqueId();
    const begun = listPending().find(
      (pending) => pending.key === key && pending.origin === client.url.origin,
    );
    if (begun && (uploadedFile(begun.input)?.sha256 ?? sha256) !== sha256)
      throw refuse("FILE_CHANGED", `The upload under the key ${key} began with other bytes than these.`);
    return await call(fileField(key, source), { key, source });
  } finally {
    await source.close();
  }
}
