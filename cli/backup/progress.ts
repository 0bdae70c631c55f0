const REDRAW_MS = 100;
const LINE_EVERY_MS = 5000;

/** Runs long work, and shows on stderr how far it is: in place on a terminal, else as a line every few seconds. */
export async function showingProgress<Result>(
  work: (progress: (stage: string, done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  let shown = { stage: "", at: 0 };
  try {
    return await work((stage, done, total) => {
      const pause = stderr.isTTY ? REDRAW_MS : LINE_EVERY_MS;
      if (stage === shown.stage && Date.now() - shown.at < pause) return;
      shown = { stage, at: Date.now() };
      const line = `${stage} ${Math.min(Math.floor((100 * done) / (total || 1)), 100)}%`;
      stderr.write(stderr.isTTY ? `\r${line}\x1b[K` : `${line}\n`);
    });
  } finally {
    if (stderr.isTTY) stderr.write("\r\x1b[K");
  }
}
