import { Sql } from "sql-template-tag";
import { columnName, type Table } from "../../readmodels/table.ts";

const column = (field: string) => `"${columnName(field)}"`;

export function createTable({ name, columns, derived = [], key }: Table): string {
  // Byte order is the quickest to compare, and the same on every server.
  const typed = Object.entries(columns).map(
    ([field, type]) => `${column(field)} ${type}${type === "text" ? ' collate "C"' : ""}`,
  );
  return `create table ${name} (${[...typed, ...derived].join(", ")}, primary key (${key.map(column)}))`;
}

export const createIndexes = ({ name, indexes = [] }: Table) =>
  indexes.map((index) => `create index on ${name} ${index}`);

export type RowAction = "insert" | "put" | "remove";

const templates = new WeakMap<Table, Record<RowAction, [string, string]>>();

/** One statement for any number of rows, which travel as a single JSON parameter. */
export function rowStatement(table: Table, action: RowAction, rows: object[]): Sql {
  const template = templates.get(table) ?? templatesOf(table);
  templates.set(table, template);
  return new Sql(template[action], [JSON.stringify(rows)]);
}

function templatesOf({ name, columns, key, merge = {} }: Table): Record<RowAction, [string, string]> {
  const fields = Object.keys(columns);
  const record = (of: string[]) =>
    `) as given (${of.map((field) => `"${field}" ${columns[field]}`).join(", ")})`;
  const insert = `insert into ${name} (${fields.map(column)}) select * from json_to_recordset(`;

  const updates = fields
    .filter((field) => !key.includes(field))
    .map((field) => {
      const [old, given] = [`${name}.${column(field)}`, `excluded.${column(field)}`];
      const merged = { sum: `${old} + ${given}`, latest: `coalesce(${given}, ${old})`, replace: given };
      return `${column(field)} = ${merged[merge[field] ?? "replace"]}`;
    });
  const onConflict = updates.length > 0 ? `do update set ${updates.join(", ")}` : "do nothing";
  const sameKey = key.map((field) => `${name}.${column(field)} = given."${field}"`).join(" and ");
  return {
    insert: [insert, record(fields)],
    put: [insert, `${record(fields)} on conflict (${key.map(column)}) ${onConflict}`],
    remove: [`delete from ${name} using json_to_recordset(`, `${record(key)} where ${sameKey}`],
  };
}
