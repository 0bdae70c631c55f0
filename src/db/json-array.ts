import sql, { type Sql } from "sql-template-tag";

/** Values as a `json[]`. They travel a line each, which Postgres parses once where a JSON array costs it three times. */
export const jsonArray = (values: unknown[]): Sql =>
  sql`string_to_array(${values.map((value) => JSON.stringify(value)).join("\n")}, chr(10))::json[]`;
