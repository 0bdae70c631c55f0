export function percentile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

/** Counts are added up over the rounds, since a median would hide a failure. */
const COUNTS = ["acknowledged", "failed"];

/**
 * Runs each contender once a round, and answers the median of each of its figures. Every round begins with
 * the next contender, so that a drift of the machine, or what one run leaves behind, falls on all alike.
 */
export async function compare<Name extends string, Figures extends Record<keyof Figures, number>>(
  rounds: number,
  contenders: Record<Name, () => Promise<Figures>>,
): Promise<Record<Name, Figures>> {
  const entries = Object.entries<() => Promise<Figures>>(contenders);
  const all = entries.map(([name, run]) => ({ name, run, results: [] as Record<string, number>[] }));
  for (let round = 0; round < rounds; round++) {
    const first = round % all.length;
    for (const { run, results } of [...all.slice(first), ...all.slice(0, first)]) results.push(await run());
  }
  return Object.fromEntries(all.map(({ name, results }) => [name, summarize(results)])) as Record<
    Name,
    Figures
  >;
}

function summarize(results: Record<string, number>[]): Record<string, number> {
  const figures = Object.keys(results[0] ?? {}).map((figure) => {
    const values = results.map((result) => result[figure] ?? Number.NaN);
    return [
      figure,
      COUNTS.includes(figure) ? values.reduce((sum, value) => sum + value) : percentile(values, 0.5),
    ];
  });
  return Object.fromEntries(figures);
}

/** How long `work` takes, as a figure to compare. */
export async function timed(work: () => Promise<unknown>): Promise<{ ms: number }> {
  const start = performance.now();
  await work();
  return { ms: performance.now() - start };
}
