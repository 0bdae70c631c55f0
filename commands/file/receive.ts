import type { Readable } from "node:stream";
import { type Content, EMPTY_CONTENT } from "../../domain/artifact/content.ts";
import type { TextType } from "../../domain/artifact/kinds.ts";
import { invalid, Refusal, refuse } from "../../domain/errors.ts";
import { essenceOf, UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { decoded } from "../../domain/file/page.ts";
import { stagedName, type UploadedFile } from "../../domain/file/upload.ts";
import type { Held } from "../../domain/file/version.ts";
import { assertWithin } from "../../domain/settings.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { storeText } from "../artifact/store-text.ts";

interface Given {
  content?: string;
  file?: UploadedFile;
  mimeType?: string;
}

/** `arrivedBytes` is set while a file has not all arrived, and `content` is then only a stand-in. */
export type Received = Held & { arrivedBytes?: number };

/** Stores a write's `content` or its `file`, as a version of this type. Call it from `prepare`. */
export async function receive(type: Received["type"], given: Given, scope: Scope): Promise<Received> {
  const { content, file, mimeType = UNKNOWN_MEDIA_TYPE } = given;
  const kind = type === "file" ? { type, mimeType: essenceOf(mimeType) } : { type };
  if (file && content !== undefined) throw invalid("content", "cannot be given together with a file");
  if (content !== undefined) return { ...kind, content: await storeText("content", content, scope) };
  if (!file) throw invalid(type === "file" ? "file" : "content", "is required");
  assertWithin(scope.settings.limits, type === "file" ? "uploadBytes" : "textBytes", file.sizeBytes, "file");

  const { staging } = scope.blobs;
  const name = stagedName(scope.caller, file.upload);
  const { sizeBytes, bytes } = await staging.open(name);
  if (sizeBytes < file.sizeBytes) {
    bytes.destroy();
    return { ...kind, content: EMPTY_CONTENT, arrivedBytes: sizeBytes };
  }
  try {
    const mismatch = invalid("file", "does not have the size and SHA-256 that were stated", "HASH_MISMATCH");
    if (sizeBytes > file.sizeBytes) throw mismatch;
    const stored = await (type === "file" ? asBlob(bytes, scope) : asText(type, bytes, scope));
    if (stored.sha256 !== file.sha256) throw mismatch;
    return { ...kind, content: stored };
  } finally {
    bytes.destroy();
    await staging.remove(name);
  }
}

/** The same for an artifact that exists, whose type and media type stay unless others are given. */
export async function receiveVersion(given: Given & { artifact: string; type?: TextType }, scope: Scope) {
  // The decision refuses an artifact that is not found, or is a table.
  const artifact = await artifactSubject.find(given.artifact, scope);
  const type = given.type ?? (!artifact || artifact.type === "table" ? "file" : artifact.type);
  return receive(type, { ...given, mimeType: given.mimeType ?? artifact?.mimeType ?? undefined }, scope);
}

/**
 * The last check of a decision. A client sends its write before the bytes, and so learns of any other refusal,
 * or gets the first answer to its key, without having sent them.
 */
export function assertArrived({ arrivedBytes: offset }: { type: string; arrivedBytes?: number }): void {
  if (offset !== undefined)
    throw refuse("UPLOAD_INCOMPLETE", `Only ${offset} bytes of the file have arrived.`, { offset });
}

async function asBlob(bytes: Readable, { blobs }: Scope): Promise<Content> {
  const { id, sizeBytes, sha256 } = await blobs.put(bytes);
  return { text: null, blobId: id, sizeBytes, sha256 };
}

async function asText(type: TextType, bytes: AsyncIterable<Buffer>, scope: Scope): Promise<Content> {
  let text = "";
  try {
    for await (const piece of decoded(bytes)) text += piece;
  } catch (error) {
    throw error instanceof Refusal
      ? invalid("file", `must be UTF-8 text, as the artifact is ${type}`)
      : error;
  }
  return storeText("file", text, scope);
}
