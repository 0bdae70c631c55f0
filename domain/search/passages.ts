/** Small enough that no word of real text reaches the 255 positions that a tsvector keeps of it. */
const PASSAGE_LENGTH = 3000;

/** A passage repeats about this much of the one before, so that a phrase across the cut is whole in one. */
const OVERLAP = 200;

/** The last place at or just before `at` where a word begins, or failing that a character. */
export function boundary(text: string, at: number, reach = OVERLAP / 2): number {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length));
  const from = Math.max(0, at - reach);
  const before = /^.*[\s\p{P}]/su.exec(text.slice(from, at))?.[0];
  if (before) return from + before.length;
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

export interface Cut {
  text: string;
  /** The heading that stands over its beginning. */
  section: string | null;
}

/** Cuts text into passages. The last is what is left over, and more text may be added to it and cut again. */
export function cutPassages({ text, section }: Cut): Cut[] {
  const passages: Cut[] = [];
  let start = 0;
  while (text.length - start > PASSAGE_LENGTH) {
    const end = boundary(text, start + PASSAGE_LENGTH);
    const passage = { text: text.slice(start, end), section };
    const next = boundary(text, end - OVERLAP);
    passages.push(passage);
    section = sectionAt(passage, next - start);
    start = next;
  }
  return [...passages, { text: text.slice(start), section }];
}

/** The Markdown heading that stands over a place in a passage. */
export function sectionAt({ text, section }: Cut, at: number): string | null {
  const headings = [...text.matchAll(/^#{1,6} +(\S.{0,199})/gmu)];
  return headings.findLast(({ index }) => index <= at)?.[1]?.trim() ?? section;
}
