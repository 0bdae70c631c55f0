import type { MemoryArtifact } from "../agent/manifest.ts";
import { invalid } from "../errors.ts";

/** For a theme's state, and a memory artifact whose manifest sets no size. */
export const USUAL_BYTES = 64 * 1024;

export const maxBytesOf = ({ maxBytes = USUAL_BYTES }: MemoryArtifact) => maxBytes;

export function assertFits(field: string, sizeBytes: number, maxBytes: number): void {
  if (sizeBytes <= maxBytes) return;
  throw invalid(field, `has ${sizeBytes} bytes, past this memory's limit of ${maxBytes}`, "MEMORY_TOO_LARGE");
}
