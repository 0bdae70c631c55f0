import sql from "sql-template-tag";
import { parseQuery } from "../../domain/search/query.ts";
import { UNORDERED } from "../../domain/search/words.ts";
import type { Db } from "../scope.ts";

/** A query as the texts of tsqueries. */
export interface Query {
  /** Each must match somewhere in a document. */
  required: string[];
  /** None may match anywhere in it. */
  excluded: string[];
  /** All of that, asked of one text. */
  whole: string;
  /** Any of the terms that are wanted, which is what ranks a text. */
  any: string;
  lexemes: string[];
}

const joined = (operator: string, parts: string[]) => parts.map((part) => `(${part})`).join(` ${operator} `);

/** In a text that has lost the order of its words, a phrase is any place where they all are. */
const orUnordered = (term: string) =>
  term.includes("<") ? `${term} | '${UNORDERED}' & ${term.replace(/<(-|\d+)>/g, "&")}` : term;

/** Postgres is given bare words to stem, and never syntax. A query that wants no word finds nothing. */
export async function compileQuery(db: Db, text: string): Promise<Query | undefined> {
  const clauses = parseQuery(text);
  const stemmed = await db.query<{ words: string; phrase: string }>(sql`
    select words, phraseto_tsquery('english', words)::text as phrase
    from unnest(${clauses.flat().map(({ words }) => words)}::text[]) as words`);
  const phrases = new Map(stemmed.map(({ words, phrase }) => [words, phrase]));
  const compiled = (excluded: boolean) =>
    clauses
      .filter(([first]) => first?.excluded === excluded)
      .map((terms) =>
        terms.flatMap(({ words, lastIsPrefix }) => {
          const phrase = phrases.get(words);
          return phrase ? `${phrase}${lastIsPrefix ? ":*" : ""}` : [];
        }),
      )
      .filter((terms) => terms.length > 0);
  const [wanted, excluded] = [compiled(false), compiled(true).flat()];
  if (wanted.length === 0) return undefined;
  const any = joined("|", wanted.flat());
  return {
    required: wanted.map((terms) => joined("|", terms)),
    excluded,
    whole: joined("&", [
      ...wanted.map((terms) => joined("|", terms.map(orUnordered))),
      ...excluded.map((term) => `!(${orUnordered(term)})`),
    ]),
    any,
    lexemes: [...new Set(any.split("'").filter((_, at) => at % 2 === 1))],
  };
}
