export const UNKNOWN_MEDIA_TYPE = "application/octet-stream";

/** `Text/HTML; charset=utf-8` is `text/html`. */
export const essenceOf = (mediaType: string) => mediaType.replace(/\s*;.*/, "").toLowerCase();

export type DocumentFormat = "pdf" | "docx";

const DOCUMENTS: { format: DocumentFormat; mediaType: string; signature: string }[] = [
  { format: "pdf", mediaType: "application/pdf", signature: "%PDF-" },
  {
    format: "docx",
    mediaType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    signature: "PK\x03\x04",
  },
];

/** What a file's first bytes say that it is, or failing that, what it was uploaded as. */
export function documentFormat(head: string, mediaType: string): DocumentFormat | undefined {
  const signed = DOCUMENTS.find(({ signature }) => head.startsWith(signature));
  return (signed ?? DOCUMENTS.find((document) => document.mediaType === mediaType))?.format;
}

/** A file name that stays in its directory, is not hidden, and cannot be taken for a flag, on any system. */
export function safeFileName(wanted: string, extension: string | null): string {
  const cleaned = wanted
    .replace(/[\p{Cc}\p{Bidi_Control}/\\／＼:*?"<>|]+/gu, "_")
    .replace(/^[\s._~-]+|[\s.]+$/g, "");
  // File systems allow 255 bytes.
  const { read } = new TextEncoder().encodeInto(cleaned, new Uint8Array(200));
  const name = cleaned.slice(0, read) || "artifact";
  return extension && !name.toLowerCase().endsWith(`.${extension}`) ? `${name}.${extension}` : name;
}
