import { store } from "../api/store.ts";

const MINUTE = 60_000;

const UNITS = [
  ["day", 1440 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });

const minutes = store(0);
setInterval(() => minutes.set(minutes.get() + 1), MINUTE);

function phrase(date: Date): string {
  const ahead = date.getTime() - Date.now();
  if (Math.abs(ahead) > 7 * UNITS[0][1]) return date.toLocaleDateString(undefined, { dateStyle: "medium" });
  const [unit, ms] = UNITS.find(([, each]) => Math.abs(ahead) >= each) ?? [];
  return unit && ms ? relative.format(Math.round(ahead / ms), unit) : "just now";
}

export function Time({ at }: { at: string }) {
  minutes.use();
  const date = new Date(at);
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {phrase(date)}
    </time>
  );
}
