import { invalid } from "./errors.ts";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const UNIT_MS = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

const ISO_TIME = /^(\d{4})-(\d\d)-(\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** Milliseconds in a duration such as `90s`, `15m`, `2h` or `7d`. */
export function durationMs(text: string): number | undefined {
  if (!/^\d{1,9}[smhd]$/.test(text)) return undefined;
  return Number(text.slice(0, -1)) * UNIT_MS[text.slice(-1) as keyof typeof UNIT_MS];
}

export const later = (time: string, ms: number) => new Date(Date.parse(time) + ms).toISOString();

/** A point in the past, given as an ISO 8601 time with its zone, a date, a duration or a count of days. */
export function pastTime(field: string, text: string, now: string): string {
  const ago = durationMs(/^\d{1,3}$/.test(text) ? `${text}d` : text);
  const ms = ago === undefined ? isoMs(text) : Date.parse(now) - ago;
  if (Number.isNaN(ms)) {
    throw invalid(field, "must be an ISO 8601 time with its zone, a date, or a duration such as 2h or 7d");
  }
  return new Date(Math.min(Math.max(ms, 0), Date.UTC(9999, 0))).toISOString();
}

/** Where a `since` filter begins, if it was given. */
export const sinceTime = (since: string | undefined, now: string) =>
  since === undefined ? undefined : pastTime("since", since, now);

/** NaN unless `text` is a date that exists, or a time on one with its zone. */
export function isoMs(text: string): number {
  const parts = ISO_TIME.exec(text);
  if (!parts) return Number.NaN;
  // Date.parse rolls 31 February over into March.
  const day = Number(parts[3]);
  const exists = day <= 28 || day <= new Date(Date.UTC(Number(parts[1]), Number(parts[2]), 0)).getUTCDate();
  return exists ? Date.parse(text) : Number.NaN;
}
