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
