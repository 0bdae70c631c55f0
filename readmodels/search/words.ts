import { wordsToIndex } from "../../domain/search/words.ts";
import type { Computed } from "../table.ts";

/** The column `words`, which holds the lexemes of a field. Plain text is sent to Postgres only once. */
export const wordsColumn = <Field extends string>(field: Field): Computed<Record<Field, string>> => ({
  name: "words",
  type: "tsvector",
  input: (row) => wordsToIndex(row[field]),
  expression: `to_tsvector('english', coalesce(given.words, given."${field}"))`,
});

/** A short pending list keeps any one commit from paying for many others' index entries. */
export const WORDS_INDEX = "using gin (words) with (gin_pending_list_limit = 256)";
