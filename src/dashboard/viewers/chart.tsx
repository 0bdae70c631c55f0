import Drawing, { type ChartConfiguration } from "chart.js/auto";
import { useEffect, useMemo, useRef, useState } from "react";
import { Grid } from "../table/grid.tsx";
import { type ChartData, chartIn } from "./chart-format.ts";
import JsonViewer from "./json.tsx";
import type { Viewed } from "./viewed.ts";
import "./viewers.css";

/** These stand out on both grounds, and so does the grey of the text and the lines. */
const COLOURS = ["#14998c", "#7c6be0", "#dd8a1c", "#d9557d", "#3f8fdc", "#7f9c2b", "#a5673f", "#7d868d"];
const GREY = "#7d868d";

const colour = (index: number) => COLOURS[index % COLOURS.length];

function configuration({ type, labels, series, stacked, xLabel, yLabel }: ChartData): ChartConfiguration {
  const pie = type === "pie";
  const axis = (text: string | undefined, lines: boolean) => ({
    stacked,
    title: { display: !!text, text, color: GREY },
    ticks: { color: GREY, ...(!lines && labels.length > 20 && { maxRotation: 0, autoSkipPadding: 24 }) },
    border: { display: false },
    grid: { display: lines, color: `${GREY}2e` },
  });
  const datasets = series.map(({ name, values }, index) => ({
    label: name,
    data: values,
    backgroundColor: pie ? COLOURS : `${colour(index)}${type === "area" ? "40" : ""}`,
    borderColor: colour(index),
    borderWidth: pie || type === "bar" ? 0 : 2,
    borderRadius: 3,
    maxBarThickness: 56,
    pointRadius: labels.length > 40 ? 0 : 2,
    fill: type === "area" && (stacked ? "stack" : true),
  }));
  return {
    type: type === "area" ? "line" : type,
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: pie ? {} : { mode: "index", intersect: false },
      scales: pie ? {} : { x: axis(xLabel, false), y: axis(yLabel, true) },
      plugins: { legend: { position: "bottom", labels: { color: GREY, boxWidth: 10, boxHeight: 10 } } },
    },
  };
}

/** A drawing, with its figures under it for whoever cannot see it. */
export function Chart({ chart, title }: { chart: ChartData; title: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [figures, setFigures] = useState(false);
  useEffect(() => {
    if (!canvas.current) return;
    Drawing.defaults.font.family = getComputedStyle(canvas.current).fontFamily;
    const drawing = new Drawing(canvas.current, configuration(chart));
    return () => drawing.destroy();
  }, [chart]);
  const { labels, series, xLabel } = chart;
  return (
    <figure className="card stack">
      <div className="chart">
        <canvas ref={canvas} role="img" aria-label={`${title}, as a ${chart.type} chart`} />
      </div>
      <details onToggle={({ currentTarget }) => setFigures(currentTarget.open)}>
        <summary>Figures</summary>
        {figures && (
          <Grid
            label={title}
            columns={[xLabel || "Label", ...series.map(({ name }) => name)]}
            length={labels.length}
            cell={(row, column) => (column === 0 ? labels[row] : series[column - 1]?.values[row])}
          />
        )}
      </details>
    </figure>
  );
}

export default function ChartViewer({ text, title }: Viewed) {
  const chart = useMemo(() => chartIn(text), [text]);
  return chart ? <Chart chart={chart} title={title} /> : <JsonViewer text={text} />;
}
