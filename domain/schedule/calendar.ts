import { CronExpressionParser } from "cron-parser";
import { DateTime, IANAZone } from "luxon";
import Type, { type Static } from "typebox";
import { invalid } from "../errors.ts";
import { Nullable, Time } from "../schema.ts";
import { DAY_MS, MINUTE_MS } from "../time.ts";

export const Timing = Type.Object({ cron: Type.String(), timeZone: Type.String(), endsAt: Nullable(Time) });
export type Timing = Static<typeof Timing>;

const iso = (ms: number) => new Date(ms).toISOString();

const matches = (cron: string, after: number) =>
  CronExpressionParser.parse(cron, { tz: "UTC", currentDate: after });

export function assertCalendar({ cron, timeZone }: Timing, now: string): void {
  if (!IANAZone.isValidZone(timeZone))
    throw invalid("time_zone", "must be the name of a zone, such as Europe/Berlin or UTC");
  try {
    matches(cron, Date.parse(now)).next();
  } catch (error) {
    throw invalid("schedule", `names no date as cron (${error instanceof Error ? error.message : error})`);
  }
}

/**
 * The times of day are found on a clock that never changes, and only then placed in the zone. Left to place them
 * itself, the parser loses some where the clock jumps, and never gets past a jump back of half an hour.
 */
function following({ cron, timeZone }: Timing, after: number): number {
  const zone = IANAZone.create(timeZone);
  const offsetsNear = (ms: number) => [ms - DAY_MS, ms + DAY_MS].map((each) => zone.offset(each) * MINUTE_MS);
  const walls = matches(cron, after + Math.min(...offsetsNear(after)));
  const inEveryHour = walls.fields.hour.values.length === 24;

  /** A time that is left out is as much later as the clock jumps. One that comes twice mostly counts once. */
  function instantsOf(wall: number) {
    const placed = DateTime.fromMillis(wall, { zone: "utc" }).setZone(zone, { keepLocalTime: true });
    const instants = placed.getPossibleOffsets().map((each) => each.toMillis());
    return inEveryHour ? instants : [Math.min(...instants)];
  }

  // Around a jump, a later time of day can be the earlier instant.
  let first = Number.POSITIVE_INFINITY;
  for (;;) {
    const wall = walls.next().getTime();
    first = Math.min(first, ...instantsOf(wall).filter((instant) => instant > after));
    if (wall >= first + Math.max(...offsetsNear(wall))) return first;
  }
}

/** The first occurrence that is later than `after`, unless the schedule has ended by then. */
export function nextAfter(timing: Timing, after: string): string | null {
  const next = iso(following(timing, Date.parse(after)));
  return timing.endsAt !== null && next > timing.endsAt ? null : next;
}

/** Up to `count` occurrences, of which `first` is one. */
export function datesFrom(timing: Timing, first: string | null, count: number): string[] {
  if (first === null) return [];
  return [first, ...(count > 1 ? datesFrom(timing, nextAfter(timing, first), count - 1) : [])];
}

/** The last occurrence up to `now`, given one that is `due`. It bisects, so a year of missed minutes is 20 steps. */
export function latestUpTo(timing: Timing, due: string, now: string): string {
  let [latest, bound] = [Date.parse(due), Date.parse(now)];
  for (let probe = latest; bound - latest >= MINUTE_MS; probe = Math.floor((latest + bound) / 2)) {
    const next = nextAfter(timing, iso(probe));
    if (next !== null && next <= now) latest = Date.parse(next);
    else bound = probe;
  }
  return iso(latest);
}

export const localTime = (time: string, zone: string) =>
  DateTime.fromISO(time, { zone, locale: "en-US" }).toFormat("ccc yyyy-MM-dd HH:mm");
