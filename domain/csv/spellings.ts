import type { Column } from "../table/column.ts";
import { isoMs } from "../time.ts";

/** One way of writing the values of a type. */
export interface Spelling {
  type: Column["type"];
  /** Undefined for text that is not spelled this way, or that reading would change. */
  read(text: string): number | boolean | string | undefined;
  /** The digits after the decimal sign. */
  fraction?(text: string): string | undefined;
}

/** A double holds any number of this many digits exactly. */
const EXACT_DIGITS = 15;

const PLAIN_INTEGER = /^[1-9]\d{0,14}$/;

/** A sign in front, or a ledger's brackets or sign behind. */
const NEGATIVE = /^[-−](.+)$|^\((.+)\)$|^(.+)-$/;

function numbers(point: string, separators: string): Spelling {
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${separators} '’\u00a0\u202f]\\d{3})+`;
  // An exponent needs its sign, or a code such as 12E4 would be taken for a number.
  const pattern = new RegExp(`^(${whole})(?:[${point}](\\d+))?([eE][+-]\\d\\d?)?$`);
  return {
    type: "number",
    read(text) {
      if (PLAIN_INTEGER.test(text)) return Number(text);
      const negated = NEGATIVE.exec(text)?.slice(1).join("");
      const [, grouped, fraction = "", exponent = ""] = pattern.exec(negated ?? text) ?? [];
      if (grouped === undefined) return undefined;
      const digits = grouped.replace(/\D/g, "");
      const plain = (fraction ? `${digits}.${fraction}` : digits) + exponent;
      const size = Number(plain);
      if (digits.length + fraction.length > EXACT_DIGITS && `${size}` !== plain) return undefined;
      return negated ? 0 - size : size;
    },
    fraction: (text) =>
      text.includes(point) ? /^\d*(?=[)-]?$)/.exec(text.slice(text.indexOf(point) + 1))?.[0] : undefined,
  };
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

function dates(pattern: RegExp): Spelling {
  return {
    type: "date",
    read(text) {
      const { year, month = "", day = "" } = pattern.exec(text)?.groups ?? {};
      const number = month.length > 2 ? `${MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1}` : month;
      return year && isoDate(`${year}-${number.padStart(2, "0")}-${day.padStart(2, "0")}`);
    },
  };
}

const isoDate = (text: string) => (Number.isNaN(isoMs(text)) ? undefined : text);

const TRUTHS = new Map([
  ["true", true],
  ["false", false],
]);

export const DECIMAL_POINT = numbers(".", ",");

export const SPELLINGS: Spelling[] = [
  DECIMAL_POINT,
  numbers(",", "."),
  { type: "boolean", read: (text) => TRUTHS.get(text.toLowerCase()) },
  { type: "date", read: isoDate },
  dates(/^(?<year>\d{4})[/.](?<month>\d\d?)[/.](?<day>\d\d?)$/),
  dates(/^(?<day>\d\d?)[/.-](?<month>\d\d?)[/.-](?<year>\d{4})$/),
  dates(/^(?<month>\d\d?)[/-](?<day>\d\d?)[/-](?<year>\d{4})$/),
  dates(/^(?<day>\d\d?)[ -](?<month>[a-z]{3,9})[ -](?<year>\d{4})$/i),
  dates(/^(?<month>[a-z]{3,9}) (?<day>\d\d?),? (?<year>\d{4})$/i),
];
