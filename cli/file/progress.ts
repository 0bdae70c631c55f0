import { size } from "./size.ts";

const WIDTH = 24;
const REDRAW_MS = 100;

/** Passes bytes through, and shows on a terminal how far they are. A short transfer shows nothing. */
export async function* withProgress(
  label: string,
  bytes: AsyncIterable<Buffer>,
  { done = 0, total, quiet }: { done?: number; total?: number; quiet?: boolean },
): AsyncGenerator<Buffer> {
  const { stderr } = process;
  if (quiet || !stderr.isTTY) return yield* bytes;
  let drawnAt = Date.now();
  try {
    for await (const chunk of bytes) {
      yield chunk;
      done += chunk.length;
      if (Date.now() - drawnAt < REDRAW_MS) continue;
      drawnAt = Date.now();
      stderr.write(`\r${label} ${total ? bar(done, total) : size(done)}\x1b[K`);
    }
  } finally {
    stderr.write("\r\x1b[K");
  }
}

function bar(done: number, total: number): string {
  const filled = "#".repeat(Math.min(Math.floor((WIDTH * done) / total), WIDTH)).padEnd(WIDTH, "-");
  return `[${filled}] ${Math.floor((100 * done) / total)}%  ${size(done)} of ${size(total)}`;
}
