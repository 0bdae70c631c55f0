import { lazy, Suspense, useMemo } from "react";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, useRead } from "../api/queries.ts";
import { dollars, size } from "../ui/format.ts";
import { Loaded, Loading } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import type { ChartData } from "../viewers/chart-format.ts";
import "./run.css";

const Chart = lazy(async () => ({ default: (await import("../viewers/chart.tsx")).Chart }));

type Days = Output<"usage">["days"];

type Measure = keyof Output<"usage">["total"];

const DAYS = 30;

const DAY_MS = 86_400_000;

const dayName = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

/** The last days in UTC, the quiet ones too. */
const lastDays = () =>
  Array.from({ length: DAYS }, (_, index) =>
    new Date(Date.now() - (DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );

function chartOf(days: Days, measures: Record<string, Measure>): ChartData {
  const dates = lastDays();
  const sum = (date: string, measure: Measure) =>
    days.reduce((total, each) => total + (each.day === date ? each[measure] : 0), 0);
  return {
    type: "bar",
    stacked: true,
    labels: dates.map((date) => dayName.format(new Date(date))),
    series: Object.entries(measures).map(([name, measure]) => ({
      name,
      values: dates.map((date) => sum(date, measure)),
    })),
  };
}

const ACTIVITY = { Tasks: "tasks", Attempts: "runs", Effects: "effects" } as const;

const TOKENS = { Input: "input_tokens", Output: "output_tokens" } as const;

export default function Usage() {
  return (
    <Loaded from={useRead("usage", { since: lastDays()[0] }, EVERY_ACCOUNT)}>
      {({ days, total }) => (
        <>
          <dl className="totals">
            {Object.entries({
              Tasks: total.tasks,
              Attempts: total.runs,
              Effects: total.effects,
              Stored: size(total.stored_bytes),
              Tokens: total.input_tokens + total.output_tokens,
              Cost: dollars(total.cost_usd),
            }).map(([name, amount]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{amount.toLocaleString()}</dd>
              </div>
            ))}
          </dl>
          <Daily title={`Activity in the last ${DAYS} days`} days={days} measures={ACTIVITY} />
          <Daily title="Tokens, as workers report them" days={days} measures={TOKENS} />
        </>
      )}
    </Loaded>
  );
}

function Daily({ title, days, measures }: { title: string; days: Days; measures: Record<string, Measure> }) {
  const chart = useMemo(() => chartOf(days, measures), [days, measures]);
  return (
    <Section title={title}>
      <Suspense fallback={<Loading />}>
        <Chart title={title} chart={chart} />
      </Suspense>
    </Section>
  );
}
