import { boundary } from "./passages.ts";
import { fold, TOKENS } from "./words.ts";

const LENGTH = 200;

/** How much is shown ahead of the first hit. */
const LEAD = 60;

interface Hit {
  start: number;
  end: number;
  lexeme: string;
}

/** A word, or a character with the one after it, that may turn out to be a hit once it is stemmed. */
export interface Candidate extends Omit<Hit, "lexeme"> {
  word: string;
}

/** The stemmer changes no more than the last two letters of what it keeps of a word. */
export const rootOf = (lexeme: string) => lexeme.slice(0, Math.max(1, lexeme.length - 2));

export function candidatesIn(text: string, lexemes: string[]): Candidate[] {
  const roots = lexemes.map(rootOf);
  const candidates: Candidate[] = [];
  let before: Candidate | undefined;
  for (const { 0: token, 1: character, index: start } of text.matchAll(TOKENS)) {
    const found = { start, end: start + token.length, word: fold(token) };
    if (character && before?.end === start) {
      const pair = { ...found, start: before.start, word: before.word + found.word };
      if (lexemes.includes(pair.word)) candidates.push(pair);
    }
    if (roots.some((root) => found.word.startsWith(root))) candidates.push(found);
    before = character ? found : undefined;
  }
  return candidates;
}

/** The first hit that is closely followed by the most different words. */
function best(hits: Hit[]): number {
  const variety = hits.map(({ start }, at) => {
    const near = hits.slice(at, at + 20).filter(({ end }) => end - start <= LENGTH - LEAD);
    return new Set(near.map(({ lexeme }) => lexeme)).size;
  });
  return hits[variety.indexOf(Math.max(...variety))]?.start ?? 0;
}

/** One line of `text` around its best hits, each marked as `**hit**`, and where in `text` the first of those is. */
export function snippetOf(text: string, hits: Hit[]): { snippet: string; at: number } {
  const at = best(hits);
  const from = at > LEAD ? boundary(text, at - LEAD, 20) : 0;
  const to = boundary(text, from + LENGTH, 20);
  // The text's own bold would read as a hit.
  const between = (start: number, end: number) => text.slice(start, end).replace(/\*{2,}|^\*|\*$/g, "");
  let marked = "";
  let shown = from;
  for (const { start, end } of hits.filter((hit) => hit.start >= from && hit.start < to)) {
    if (start > shown || marked === "") marked += `${between(shown, start)}**${text.slice(start, end)}**`;
    else marked = `${marked.slice(0, -2)}${text.slice(shown, end)}**`;
    shown = Math.max(shown, end);
  }
  const line = (marked + between(shown, to)).replace(/[\s\p{Cc}]+/gu, " ").trim();
  return { snippet: `${from > 0 ? "…" : ""}${line}${Math.max(to, shown) < text.length ? "…" : ""}`, at };
}
