const STAGES = ["new", "contacted", "qualified", "won", "lost"];

/** Rows like those of a sales sheet, the same on every run. The addresses are in no order. */
export const leads = (count: number) =>
  Array.from({ length: count }, (_, at) => {
    const scattered = Math.imul(at + 1, 2654435761) >>> 0;
    return {
      email: `${scattered.toString(36)}@example.com`,
      company: `Company ${at % (count / 4)}`,
      revenue: scattered % 100_000,
      stage: STAGES[at % STAGES.length],
      seen: new Date(Date.UTC(2026, 0, 1 + (scattered % 365))).toISOString().slice(0, 10),
      active: at % 3 === 0,
    };
  });

export function leadsCsv(count: number): string {
  const rows = leads(count);
  return [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].join("\n");
}
