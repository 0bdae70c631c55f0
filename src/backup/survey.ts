import { validate as isUuid } from "uuid";
import { assertReaches, follow } from "../log/chain.ts";
import { GENESIS, type Tip } from "../log/head.ts";
import { blobsOf } from "../log/verify.ts";
import { Erased, erasuresIn } from "../vault/erasure.ts";
import { damaged } from "./frames.ts";
import type { Header, Part } from "./parts.ts";

/** Is told how far a stage of the work has come. */
export type Progress = (stage: string, done: number, total: number) => void;

/** What one reading of a backup finds. */
export interface Survey {
  header: Header;
  tip: Tip;
  /** The erasures that came while the backup was made, if any did. */
  late?: Erased;
}

/** Reads a backup to its end, and checks its chain. `onHeader` may refuse it before the rest is read. */
export async function survey(
  parts: AsyncIterable<Part>,
  onHeader?: (header: Header) => void,
): Promise<Survey> {
  let header: Header | undefined;
  let late: Erased | undefined;
  let tip = GENESIS;
  for await (const part of parts) {
    if (part.kind === "header") {
      header = part;
      onHeader?.(header);
    }
    if (!header) break;
    if (part.kind === "blob" && !isUuid(part.id)) throw damaged("a blob's name is malformed");
    if (part.kind === "end") assertReaches(tip, part.tip);
    for (const link of part.kind === "commits" ? part.page : []) {
      tip = follow(tip, link);
      if (tip.position > header.position && erasuresIn(link.commit).length > 0)
        late = (late ?? new Erased()).add(link.commit);
    }
  }
  if (!header) throw damaged("it has no header");
  return { header, tip, late };
}

/** The parts of a backup, less what was erased after it had been copied. It reads the backup twice. */
export async function* scrubbed(read: () => AsyncIterable<Part>, late: Erased): AsyncGenerator<Part> {
  // Each blob that no content names from there on, with its place among the blobs.
  const unnamed = new Map<string, number>();
  let place = 0;
  for await (const part of read()) {
    if (part.kind === "blob" && !unnamed.has(part.id)) unnamed.set(part.id, place);
    if (part.kind === "blob") place += 1;
    for (const recorded of part.kind === "commits" ? part.page : [])
      for (const { blob } of blobsOf(late.applyTo(recorded))) unnamed.delete(blob.id);
  }
  place = 0;
  for await (const part of read()) {
    if (part.kind === "commits") yield { ...part, page: part.page.map((each) => late.applyTo(each)) };
    else if (part.kind === "header") yield { ...part, position: late.through };
    else if (part.kind !== "blob" || place++ < (unnamed.get(part.id) ?? Infinity)) yield part;
  }
}
