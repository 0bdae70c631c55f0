import type { Column } from "../table/column.ts";
import { isoMs } from "../time.ts";

/** One way of writing the values of a type. */
export interface Spelling {
  type: Column["type"];
  /** Undefined for text that is not spelled this way, or that reading would change. */
  read(text: string): number | boolean | string | undefined;
  /** The same for all the cells of a column that is written with a fixed count of decimals. */
  decimals?(text: string): number;
}

/** A double holds any number of this many digits exactly. */
const EXACT_DIGITS = 15;

function numbers(point: string, separators: string): Spelling {
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${separators} '’\u00a0\u202f]\\d{3})+`;
  const pattern = new RegExp(`^[-−]?(${whole})(?:[${point}](\\d+))?$`);
  return {
    type: "number",
    read(text) {
      const [, grouped, fraction = ""] = pattern.exec(text) ?? [];
      if (grouped === undefined) return undefined;
      const digits = grouped.length > 3 ? grouped.replace(/\D/g, "") : grouped;
      const plain = fraction ? `${digits}.${fraction}` : digits;
      const size = Number(plain);
      if (digits.length + fraction.length > EXACT_DIGITS && `${size}` !== plain) return undefined;
      return text[0] === digits[0] ? size : 0 - size;
    },
    decimals: (text) => (text.includes(point) ? text.length - text.indexOf(point) - 1 : 0),
  };
}

function dates(pattern: RegExp): Spelling {
  return {
    type: "date",
    read(text) {
      const { year, month = "", day = "" } = pattern.exec(text)?.groups ?? {};
      return year && isoDate(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`);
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
];
