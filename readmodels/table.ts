import { raw, type Sql } from "sql-template-tag";

/** `json` keeps the order of keys; `jsonb` can be compared and indexed. */
export type SqlType = "uuid" | "text" | "integer" | "bigint" | "boolean" | "timestamptz" | "json" | "jsonb";

type Field<Row> = keyof Row & string;

/** A further column, which is worked out whenever a row is written. */
export interface Computed<Row> {
  name: string;
  type: string;
  /** Text that `expression` finds as `given.<name>`, beside the row's own fields. */
  input(row: Row): string | null;
  expression: string;
}

interface TableDefinition<Row> {
  /** Each field is stored in the column of the same name in snake_case. */
  columns: Record<Field<Row>, SqlType>;
  key: Field<Row>[];
  /**
   * How a row that is put over another is combined with it, where it does not simply replace it: `sum`
   * adds the two values, and `latest` keeps the old one when the new one is null.
   */
  merge?: Partial<Record<Field<Row>, "sum" | "latest">>;
  /** The indexed field in which a row names a blob. A blob is not erased while any row names it. */
  blobField?: Field<Row>;
  computed?: Computed<Row>;
  /** What follows `create index on <table>`. None is unique: the writer alone keeps things unique. */
  indexes?: string[];
}

/** A table of a read model. Its DDL and the statements that fill it are derived from this. */
export interface Table<Row = Record<string, unknown>> extends TableDefinition<Row> {
  name: string;
  /** A select list that answers a whole row. */
  fields: Sql;
}

export const columnName = (field: string) => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export function table<Row>(name: string, definition: TableDefinition<Row>): Table<Row> {
  const fields = Object.keys(definition.columns).map(
    (field) => `${name}."${columnName(field)}" as "${field}"`,
  );
  return { name, ...definition, fields: raw(fields.join(", ")) };
}
