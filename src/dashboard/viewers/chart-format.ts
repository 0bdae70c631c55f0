const CHART_TYPES = ["bar", "line", "area", "pie"] as const;

/** The content of a `chart` artifact that is drawn. docs/dashboard.md describes it. */
export interface ChartData {
  type: (typeof CHART_TYPES)[number];
  labels: (string | number)[];
  series: { name: string; values: (number | null)[] }[];
  stacked?: boolean;
  xLabel?: string;
  yLabel?: string;
}

const MOST_POINTS = 10_000;
const MOST_SERIES = 100;

/** The chart in a text. Anything else is still a good artifact, and is shown as JSON. */
export function chartIn(text: string): ChartData | undefined {
  try {
    const { type, labels, series, stacked, xLabel = "", yLabel = "" }: ChartData = JSON.parse(text);
    const fits =
      CHART_TYPES.includes(type) &&
      labels.every((label) => typeof label === "string" || typeof label === "number") &&
      series.length > 0 &&
      series.length <= MOST_SERIES &&
      series.length * labels.length <= MOST_POINTS &&
      [xLabel, yLabel, ...series.map(({ name }) => name)].every((name) => typeof name === "string") &&
      series.every(
        ({ values }) =>
          values.length === labels.length &&
          values.every((value) => value === null || Number.isFinite(value)),
      );
    return fits ? { type, labels, series, stacked: stacked === true, xLabel, yLabel } : undefined;
  } catch {
    return undefined;
  }
}
