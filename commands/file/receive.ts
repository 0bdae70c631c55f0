import { type Content, EMPTY_CONTENT } from "../../domain/artifact/content.ts";
import type { TextType, VersionType } from "../../domain/artifact/kinds.ts";
import type { Format } from "../../domain/artifact/publish.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { invalid, Refusal, refuse } from "../../domain/errors.ts";
import { essenceOf, UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { decoded } from "../../domain/file/page.ts";
import { incomplete, stagedName, type UploadedFile } from "../../domain/file/upload.ts";
import { assertWithin } from "../../domain/settings.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { storeBlob, storeText } from "../artifact/store.ts";

interface Given {
  content?: string;
  file?: UploadedFile;
  mimeType?: string;
}

/** `arrivedBytes` is set while a file has not all arrived, and `content` is then only a stand-in. */
export type Received = Format & { content: Content; arrivedBytes?: number };

const formatOf = (type: VersionType, mimeType?: string | null): Format =>
  type === "file" ? { type, mimeType: essenceOf(mimeType ?? UNKNOWN_MEDIA_TYPE) } : { type };

/** Stores a write's `content` or its `file`, as a version of this type. Call it from `prepare`. */
export async function receive(type: VersionType, given: Given, scope: Scope): Promise<Received> {
  const { content, file } = given;
  const kind = formatOf(type, given.mimeType);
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
    const stored = await (type === "file" ? storeBlob(bytes, scope) : asText(type, bytes, scope));
    if (stored.sha256 !== file.sha256) throw mismatch;
    return { ...kind, content: stored };
  } finally {
    bytes.destroy();
    await staging.remove(name);
  }
}

type GivenVersion = Given & { artifact: string; type?: TextType };

/** An artifact's type and media type stay unless others are given. The decision refuses a table. */
const nextFormat = (artifact: Artifact | undefined, { type, mimeType }: GivenVersion) =>
  formatOf(
    type ?? (!artifact || artifact.type === "table" ? "file" : artifact.type),
    mimeType ?? artifact?.mimeType,
  );

/** The same for an artifact that exists. */
export async function receiveVersion(given: GivenVersion, scope: Scope) {
  const { type } = nextFormat(await artifactSubject.find(given.artifact, scope), given);
  return receive(type, given, scope);
}

/** What was received, in the artifact's format as the decision finds it, which `prepare` may not have seen. */
export function asVersionOf(artifact: Artifact, given: GivenVersion, received: Received): Received {
  const format = nextFormat(artifact, given);
  if (
    given.file &&
    received.type === "file" &&
    format.type !== "file" &&
    received.arrivedBytes === undefined
  ) {
    const message = `The artifact turned out to be ${format.type} after the file was stored as bytes.`;
    throw refuse("REVISION_CONFLICT", message, { current_revision: artifact.revision });
  }
  return { ...format, content: received.content };
}

/**
 * The last check of a decision. A client sends its write before the bytes, and so learns of any other refusal,
 * or gets the first answer to its key, without having sent them.
 */
export function assertArrived({ arrivedBytes: offset }: { type: string; arrivedBytes?: number }): void {
  if (offset !== undefined) throw incomplete(offset);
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
