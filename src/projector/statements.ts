import { Sql } from "sql-template-tag";
import { type Computed, columnName, type Table } from "../../readmodels/table.ts";

const column = (field: string) => `"${columnName(field)}"`;

export function createTable({ name, columns, computed, key }: Table): string {
  // Byte order is the quickest to compare, and the same on every server.
  const typed = Object.entries(columns).map(
    ([field, type]) => `${column(field)} ${type}${type === "text" ? ' collate "C"' : ""}`,
  );
  if (computed) typed.push(`${computed.name} ${computed.type}`);
  return `create table ${name} (${typed.join(", ")}, primary key (${key.map(column)}))`;
}

export const createIndexes = ({ name, indexes = [] }: Table) =>
  indexes.map((index) => `create index on ${name} ${index}`);

export type AnyRow = Record<string, unknown>;

export type RowAction = "insert" | "put" | "remove";

const templates = new WeakMap<Table, Record<RowAction, [string, string]>>();

/** One statement for any number of rows, which travel as a single JSON parameter. */
export function rowStatement(table: Table, action: RowAction, rows: AnyRow[]): Sql {
  const template = templates.get(table) ?? templatesOf(table);
  templates.set(table, template);
  const { computed } = table;
  const given = computed && action !== "remove" ? rows.map((row) => withInput(computed, row)) : rows;
  return new Sql(template[action], [JSON.stringify(given)]);
}

function withInput({ name, input }: Computed<AnyRow>, row: AnyRow): AnyRow {
  const text = input(row);
  return text === null ? row : { ...row, [name]: text };
}

function templatesOf({
  name,
  columns,
  computed,
  key,
  merge = {},
}: Table): Record<RowAction, [string, string]> {
  const fields = [...Object.keys(columns), ...(computed ? [computed.name] : [])];
  const record = (of: string[]) =>
    `) as given (${of.map((field) => `"${field}" ${columns[field] ?? "text"}`).join(", ")})`;
  const values = fields.map((field) => (field === computed?.name ? computed.expression : `given."${field}"`));
  // As jsonb the rows are parsed once and not three times, but a json column would lose the order of its keys.
  const parsedAs = Object.values(columns).includes("json") ? "json" : "jsonb";
  const insert = `insert into ${name} (${fields.map(column)}) select ${values} from ${parsedAs}_to_recordset(`;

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
