import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { create, type Font } from "fontkit";
import { invalid } from "../../../domain/errors.ts";

export interface Face {
  name: string;
  bytes: Buffer;
  font: Font;
}

function face(name: string, file: string): Face {
  const bytes = readFileSync(createRequire(import.meta.url).resolve(file));
  return { name, bytes, font: create(bytes) as Font };
}

const regular = face("regular", "dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
const bold = face("bold", "dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf");
/** Whatever its file is called, it has all of Chinese, Japanese and Korean. */
const wide = face("wide", "@fontsource/unifont/files/unifont-latin-400-normal.woff");

export const FACES = [regular, bold, wide];

const SCRIPTS = "Latn Grek Cyrl Armn Geor Hani Hira Kana Hang Bopo Ethi Zyyy Zinh".split(" ");

/** Other scripts are read from the right or change shape in a word. Set glyph by glyph, they would be garbled. */
const SETTABLE = new RegExp(
  `(?![\\p{Cc}\\p{Bidi_C}])[${SCRIPTS.map((name) => `\\p{sc=${name}}`).join("")}]`,
  "u",
);

/** Hints that have no look of their own. */
const UNSEEN = /[\u00ad\u200b\ufeff\p{Variation_Selector}]/gu;

/** Cuts a line into stretches that one face can set, and refuses a character that none can. */
export function stretchesOf(line: string, { strong, field }: { strong: boolean; field: string }) {
  const faces = strong ? [bold, regular, wide] : [regular, wide];
  const stretches: { face: Face; text: string }[] = [];
  for (const character of line.normalize().replace(UNSEEN, "")) {
    const point = character.codePointAt(0) ?? 0;
    const face = SETTABLE.test(character) && faces.find(({ font }) => font.hasGlyphForCodePoint(point));
    if (!face) {
      const name = `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
      const problem = `has ${name} (${JSON.stringify(character)}), which cannot be set in a PDF`;
      throw invalid(["args", field], problem, "UNSUPPORTED_CHARACTER");
    }
    const last = stretches.at(-1);
    if (last?.face === face) last.text += character;
    else stretches.push({ face, text: character });
  }
  return stretches;
}
