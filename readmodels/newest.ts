import sql, { raw, type Sql } from "sql-template-tag";

/** Some of a table's rows, and the order that gives the newest of them first. */
export interface Range {
  where: Sql;
  newestFirst: Sql;
}

export const inLogOrder = (where: Sql): Range => ({ where, newestFirst: sql`position desc` });

/**
 * The rows that have one value in a column which is indexed with `position`. Given a plain `=` where a few values
 * fill the table, the planner walks all of it from the end, however rare this one is. This order is that index's alone.
 */
export const rangeOf = (column: string, value: Sql): Range => ({
  where: sql`${raw(column)} = any(array[${value}])`,
  newestFirst: sql`${raw(column)} desc, position desc`,
});

/** What an admin looks through. */
export const ofAccountOrAll = (accountId: string | undefined): Range =>
  accountId ? rangeOf("account_id", sql`${accountId}::text`) : inLogOrder(sql`true`);
