import { refuse } from "../../domain/errors.ts";
import type { UploadedFile } from "../../domain/file/upload.ts";
import { digest } from "../../domain/mint.ts";
import type { CallOptions, Client } from "../client/client.ts";
import { listPending, uniqueId } from "../client/journal.ts";
import { uploadedFile } from "../client/operations.ts";
import { openSource } from "./source.ts";

/** What the extension of a file's name says that it is. */
export async function mediaTypeOf(name: string): Promise<string | undefined> {
  return (await import("mime")).default.getType(name) ?? undefined;
}

/** Has `call` make a write that names the local file at `path`, whose bytes the client then sends as needed. */
export async function withFile<Result>(
  path: string,
  client: Client,
  call: (file: UploadedFile, options: CallOptions) => Result | Promise<Result>,
): Promise<Result> {
  const source = await openSource(path);
  try {
    const { sizeBytes, sha256 } = source;
    const key = client.globals.key ?? uniqueId();
    const begun = listPending().find(
      (pending) => pending.key === key && pending.origin === client.url.origin,
    );
    if (begun && (uploadedFile(begun.input)?.sha256 ?? sha256) !== sha256)
      throw refuse("FILE_CHANGED", `The upload under the key ${key} began with other bytes than these.`);
    return await call({ upload: digest(`${key}\n${sha256}`), sizeBytes, sha256 }, { key, source });
  } finally {
    await source.close();
  }
}
