import { invalid } from "../errors.ts";
import { soughtWords } from "./words.ts";

const MAX_TERMS = 32;

/** A word or a phrase. */
export interface Term {
  words: string;
  lastIsPrefix: boolean;
  excluded: boolean;
}

/** Reads a query as clauses that must all hold, each by one of its terms. Whatever is not syntax is text. */
export function parseQuery(query: string): Term[][] {
  const clauses: Term[][] = [];
  let joins = false;
  for (const [token, minus, phrase, word] of query.matchAll(
    /(-(?!-))?(?:["“„]([^"“”]*)["“”]?|([^\s"“„]+))/g,
  )) {
    const term = { ...soughtWords(phrase ?? word ?? ""), excluded: minus !== undefined };
    if (term.words === "") continue;
    const last = clauses.at(-1);
    if (token !== "OR") {
      if (joins && last && !last[0]?.excluded && !term.excluded) last.push(term);
      else clauses.push([term]);
    }
    joins = token === "OR";
  }
  if (clauses.flat().length > MAX_TERMS)
    throw invalid("q", `must have at most ${MAX_TERMS} words and phrases`);
  return clauses;
}
