import { invalid } from "../errors.ts";

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

const USUAL_TIME = "09:00";

const NAMED_TIMES = new Map([
  ["noon", "12:00"],
  ["midnight", "00:00"],
]);

/** Five fields, or a name such as `@daily`. `H` is left out, for it would give other dates at each reading. */
const CRON = /^(@(yearly|monthly|weekly|daily|hourly)|[\d*][\d*,/-]*( (?!\S*\bh\b)\S+){4})$/;

const MONTH = "(?:every|each|the) month";

const MONTHLY = [
  new RegExp(`^(?:monthly )?(?:on )?(?:the )?(.+?)(?: day)? of ${MONTH}$`),
  new RegExp(`^(?:monthly|${MONTH}) on (?:the |day )?(.+?)(?: day)?$`),
  /^(?:on )?(?:the )?(last) day$/,
];

/** The items of "a, b and c" as a field of cron, if each of them can be read. */
function field(items: string, read: (item: string) => number | string | undefined) {
  const values = items.split(/,? and (?:the )?|, ?/).map(read);
  return values.includes(undefined) ? undefined : [...new Set(values)].join(",");
}

function dayOfMonth(item: string) {
  if (item === "last") return "L";
  const day = item === "first" ? 1 : Number(/^(\d\d?)(?:st|nd|rd|th)?$/.exec(item)?.[1]);
  return day >= 1 && day <= 31 ? day : undefined;
}

function dayOfWeek(item: string) {
  if (/^weekdays?$/.test(item)) return "1-5";
  const day = WEEKDAYS.findIndex((name) => [name, `${name}s`, name.slice(0, 3)].includes(item));
  return day < 0 ? undefined : day;
}

/** The last three fields of cron. */
function days(words: string): string | undefined {
  if (/^(daily|(every|each) day)$/.test(words)) return "* * *";
  if (/^(weekly|(every|each) week)$/.test(words)) return "* * 1";
  if (/^(monthly|(every|each) month)$/.test(words)) return "1 * *";
  const dates = MONTHLY.map((form) => form.exec(words)?.[1]).find(Boolean);
  const named = dates
    ? field(dates, dayOfMonth)
    : field(words.replace(/^(weekly on|(every|each) week on|every|each|on) /, ""), dayOfWeek);
  return named && (dates ? `${named} * *` : `* * ${named}`);
}

/** The first two fields of cron. */
function timeOfDay(words: string): string | undefined {
  const [, hours, minutes = 0, half] =
    /^(\d\d?)(?::([0-5]\d))? ?([ap]m)?$/.exec(NAMED_TIMES.get(words) ?? words) ?? [];
  const hour = Number(hours);
  if (!(half ? hour >= 1 && hour <= 12 : hour <= 23)) return undefined;
  return `${Number(minutes)} ${half ? (hour % 12) + (half === "pm" ? 12 : 0) : hour}`;
}

/** The cron expression that a phrase stands for. One that is cron already stays as it is. */
export function cronOf(phrase: string): string {
  const words = phrase.trim().toLowerCase().replace(/\s+/g, " ");
  const [, dayWords = words, timeWords = USUAL_TIME] = /^(.+?),? at (.+)$/.exec(words) ?? [];
  const [time, dates] = [timeOfDay(timeWords), days(dayWords)];
  if (time && dates) return `${time} ${dates}`;
  if (/^(hourly|(every|each) hour)$/.test(words)) return "0 * * * *";
  if (CRON.test(words)) return words.startsWith("@") ? words : words.toUpperCase();
  throw invalid(
    "schedule",
    'must be a phrase such as "daily at 07:30", "every Monday", "on the 1st of every month" or "last day", or the five fields of cron',
  );
}
