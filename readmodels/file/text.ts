import { buffer } from "node:stream/consumers";
import type { Version } from "../../domain/artifact/version.ts";
import { documentFormat } from "../../domain/file/media.ts";
import { decoded } from "../../domain/file/page.ts";
import type { Scope } from "../scope.ts";
import { bytesOf } from "./download.ts";

/** A version's bytes as text, piece by piece. Reading them refuses with `UNREADABLE` if they are not text. */
export const storedText = async (version: Version, { blobs }: Scope) =>
  decoded(await bytesOf(version, blobs));

/** The text of a PDF or DOCX, or nothing when the version is neither. Refuses with `UNREADABLE` and the reason. */
export async function extractedText(version: Version, scope: Scope): Promise<string | undefined> {
  const { blobs, extractText, settings } = scope;
  const head = await buffer(await bytesOf(version, blobs, { start: 0, end: 7 }));
  const format = documentFormat(head.toString("latin1"), version.mimeType);
  const { sha256, sizeBytes } = version;
  return (
    format && extractText({ format, sha256, sizeBytes, open: () => bytesOf(version, blobs) }, settings.limits)
  );
}
