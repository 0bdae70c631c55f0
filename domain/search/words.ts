/** Letters whose accent is not a mark of its own, and the final sigma. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};

/** Accents, the vowel points of Hebrew and Arabic, and what is invisible inside a word. */
const IGNORED = /(?=\p{M})[\u0300-\u036f\u0591-\u0670]|(?!\u200b)\p{DI}/gu;

/** Scripts that put no space between words, or, as Korean, none before a word's ending. */
const UNSPACED = String.raw`[[\p{L}\p{N}]&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]]`;
const CHARACTER = String.raw`${UNSPACED}[\p{M}\uff9e\uff9f]*`;
const CHARACTERS = new RegExp(CHARACTER, "gv");
const RUNS = new RegExp(`(?:${CHARACTER})+`, "gv");
const LAST_RUN = new RegExp(`(?:${CHARACTER})+$`, "v");

/** A character of an unspaced script, which is captured, or a word of any other. */
export const TOKENS = new RegExp(
  String.raw`(${CHARACTER})|[[\p{L}\p{N}\p{M}\u00ad\u200c\u200d]--${UNSPACED}]+`,
  "gv",
);

const isAscii = (text: string) => !/\P{ASCII}/u.test(text);

/** Takes away case, accents and width. It is done here because Postgres does it by its locale, or not at all. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(IGNORED, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

const spaced = (text: string) =>
  fold(text)
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim();

/** `会議室` is `会議 議室 室`: every character begins one word, so any part of the run can be found. */
function pairs(run: string): string {
  const characters = run.match(CHARACTERS) ?? [];
  return ` ${characters.map((character, at) => character + (characters[at + 1] ?? "")).join(" ")} `;
}

/** Text as bare words between spaces, which leaves Postgres only the stemming. */
function wordsOf(text: string): string {
  const words = spaced(text);
  return isAscii(words) ? words : words.replace(RUNS, pairs).trim();
}

/** The words to look for, in order. A run of characters may go on in the text where it ends in the query. */
export function soughtWords(text: string): { words: string; lastIsPrefix: boolean } {
  const words = wordsOf(text);
  const endingRun = LAST_RUN.exec(spaced(text))?.[0].match(CHARACTERS)?.length ?? 0;
  return { words: endingRun > 1 ? words.replace(/ \S+$/, "") : words, lastIsPrefix: endingRun === 1 };
}

/** A tsvector tells positions apart only this far. */
const POSITIONS = 16_383;

/** A word takes at most twice its bytes in a tsvector, which must stay under 1 MiB. */
const MAX_BYTES = 500_000;

/** Marks a text so long that the order of its last words is not known. */
export const UNORDERED = "riplogunordered0";

/** Postgres reads `a.b` as a host and `<a>` as a tag, but text without such things it splits as we do. */
const NEEDS_SPLITTING = /[^A-Za-z0-9\n ,.;:!?'"()]|[.:][^\n ]/;

/** The words of a text of any length, fit for one tsvector, or null where the text will do as it is. */
export function wordsToIndex(text: string): string | null {
  if (text.length < POSITIONS && !NEEDS_SPLITTING.test(text)) return null;
  const words = wordsOf(text);
  if (words.length < POSITIONS) return words;
  const each = words.split(/ +/);
  const rest = new Set(each.splice(POSITIONS));
  const kept = [...each, ...(rest.size > 0 ? [UNORDERED] : []), ...rest].join(" ");
  return Buffer.from(kept).toString("utf8", 0, MAX_BYTES);
}
