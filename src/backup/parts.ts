import { type ErrorCode, refuse } from "../../domain/errors.ts";
import type { Recorded } from "../log/commits.ts";
import type { Tip } from "../log/head.ts";
import { assertReadable } from "../store/format.ts";
import { FrameReader, framed } from "./frames.ts";

export interface Header {
  kind: "header";
  format: number;
  release: string;
  /** The data key, under the master key of the time. */
  dataKey: string | null;
  /** Nothing that had been erased by this position is in the backup. At first it is where the log then ended. */
  position: number;
}

/** A backup is a header, then commits with the blobs that they name ahead of them, and an end. */
export type Part =
  | Header
  | { kind: "blob"; id: string; bytes: AsyncIterable<Buffer> }
  | { kind: "commits"; page: Recorded[] }
  | { kind: "end"; tip: Tip }
  /** A server cannot take back its 200, so this is how it says that the backup failed. */
  | { kind: "failure"; code: ErrorCode; message: string };

/** A part is a frame of JSON. A blob's is followed by frames of its bytes, up to an empty one. */
export function encode(parts: AsyncIterable<Part>): AsyncGenerator<Buffer> {
  async function* frames() {
    for await (const part of parts) {
      yield Buffer.from(JSON.stringify({ ...part, bytes: undefined }));
      if (part.kind !== "blob") continue;
      for await (const chunk of part.bytes) if (chunk.length > 0) yield chunk;
      yield Buffer.alloc(0);
    }
  }
  return framed(frames());
}

/** A blob's bytes can be read until the next part is asked for. */
export async function* decode(bytes: AsyncIterable<Buffer>): AsyncGenerator<Part> {
  const reader = new FrameReader(bytes);
  let inBlob = false;
  async function* blobBytes() {
    while (inBlob) {
      const frame = await reader.next();
      inBlob = frame.length > 0;
      if (inBlob) yield frame;
    }
  }
  try {
    for (;;) {
      for await (const _unread of blobBytes());
      const part: Part = JSON.parse(`${await reader.next()}`);
      if (part.kind === "failure") throw refuse(part.code, part.message);
      if (part.kind === "header") assertReadable(part, "The backup");
      if (part.kind === "end") await reader.assertEnded();
      inBlob = part.kind === "blob";
      yield part.kind === "blob" ? { ...part, bytes: blobBytes() } : part;
      if (part.kind === "end") return;
    }
  } finally {
    await reader.close();
  }
}
