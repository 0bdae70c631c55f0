const COMMON = "the of and to a in is that for it with as on be we this have from or by not at".split(" ");
const SYLLABLES =
  "ba con der fi gra hol in jus ka lem mo nat or pre qui ras sen tor ul ver wen ly ing ed".split(" ");

const pick = (choices: string[], share = Math.random()) => choices[Math.floor(share * choices.length)] ?? "";

const VOCABULARY = Array.from({ length: 20_000 }, () =>
  Array.from({ length: 2 + Math.floor(Math.random() * 3) }, () => pick(SYLLABLES)).join(""),
);

/** As in English, two words in five are stop words, and the rest follow Zipf's law. That decides a text index's work. */
const word = () =>
  Math.random() < 0.4 ? pick(COMMON) : pick(VOCABULARY, VOCABULARY.length ** (Math.random() - 1));

const STREAM = Array.from({ length: 500_000 }, word);

/** Text that is new in every run. Unless told, 8 to 128 words: mostly short, and about 280 bytes on average. */
export function prose(words = Math.round(8 * 16 ** Math.random())): string {
  const start = Math.floor(Math.random() * (STREAM.length - words));
  return `${STREAM.slice(start, start + words).join(" ")}.`;
}
