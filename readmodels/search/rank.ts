import sql, { raw, type Sql } from "sql-template-tag";
import type { Db } from "../scope.ts";
import type { Query } from "./query.ts";
import { TITLE } from "./tables.ts";

/** The most results of each kind that are ranked and counted: the most recently changed. */
export const WINDOW = 1000;

/** Past this many matching rows, it is quicker to try the caller's newest things in turn than to follow the index. */
const MANY_ROWS = 5000;

/** Tests the row at hand. As an operator, it would tempt the planner to read the whole index for every row. */
export const matches = (tsquery: string | Sql) => sql`ts_match_vq(words, ${tsquery}::tsquery)`;

/**
 * Whether the index is the quicker way to what matches. This counts everybody's rows, so it may choose how a
 * result is found, but never what it is.
 */
export async function isRare(db: Db, { name }: { name: string }, tsquery: string): Promise<boolean> {
  const beyond = await db.query(sql`
    with matching as materialized (select from ${raw(name)} where words @@ ${tsquery}::tsquery)
    select from matching offset ${raw(`${MANY_ROWS}`)} limit 1`);
  return beyond.length === 0;
}

/**
 * The newest of `rows` that pass `test`, and one more if the window is full. `offset 0` has them sorted before
 * they are tested, so that testing stops there.
 */
export const newest = (rows: Sql, test: Sql) => sql`(
  select * from (${rows} order by updated_at desc, id desc offset 0) as candidate
  where ${test} limit ${raw(`${WINDOW + 1}`)})`;

/** The rows of a table that have the ids that `found` answers, each looked up by its key. */
export const withIds = (found: Sql, { name }: { name: string }) => sql`(
  select whole.* from (${found}) as found,
  lateral (select * from ${raw(name)} where id = found.id offset 0) as whole) as ${raw(name)}`;

/** Something that matches, before it is described. */
export interface Ranked {
  type: "artifact" | "thread";
  id: string;
  updatedAt: string;
  rank: number;
  /** The number of its best passage, or the sequence of its best message. */
  best: number | null;
}

/** What the title adds to the rank of the row `result`. A word there counts for more than any number in the text. */
export const titleRank = ({ any }: Query) => sql`coalesce((
  select 2 * ts_rank(words, ${any}::tsquery) from search_passages where id = result.id and number = ${TITLE}), 0)`;
