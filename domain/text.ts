import { invalid } from "./errors.ts";

/** Text for a one-line field: control characters would otherwise reach other people's terminals. */
export function oneLine(field: string, text: string): string {
  const line = text
    .replace(/[\t\r\n\u2028\u2029]+/g, " ")
    .replace(/\p{Cc}/gu, "")
    .trim();
  if (line === "") throw invalid(field, "must not be blank");
  return line;
}

export const plural = (count: number, noun: string) =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

export const lineOrNull = (field: string, text?: string | null) => (text ? oneLine(field, text) : null);

/** Text from outside, made fit to store. */
export const storable = (text: string) => text.toWellFormed().replaceAll("\0", "\ufffd");

/** The start of a long text, for a cell or a message. */
export const excerpt = (text: string, length: number) =>
  storable(text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text);

/** The first characters of a text, and never half of one. */
export const firstCharacters = (text: string, count: number) =>
  [...text.slice(0, 2 * count)].slice(0, count).join("");

/** The items of `a, b,c`. */
export const commaList = (given: string) =>
  given
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
