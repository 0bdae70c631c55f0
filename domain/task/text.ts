import { invalid } from "../errors.ts";
import { assertWithin, type Settings } from "../settings.ts";

const TITLE_CHARACTERS = 80;

export const assertSize = (field: string, text: string, { limits }: Settings) =>
  assertWithin(limits, "messageBytes", Buffer.byteLength(text), field);

export function assertText(field: string, text: string, settings: Settings): void {
  if (text.trim() === "") throw invalid(field, "must not be blank");
  assertSize(field, text, settings);
}

/** The first line of the instructions, less a heading's marks. */
export function titleOf(instructions: string): string {
  const [line = ""] = instructions
    .trimStart()
    .slice(0, 4 * TITLE_CHARACTERS)
    .split("\n", 1);
  const signs = [
    ...line
      .replace(/^#+ /, "")
      .replace(/\p{Cc}/gu, " ")
      .trim(),
  ];
  return signs.length > TITLE_CHARACTERS
    ? `${signs.slice(0, TITLE_CHARACTERS - 1).join("")}…`
    : signs.join("");
}
