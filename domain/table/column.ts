import Type, { type Static } from "typebox";
import { invalid } from "../errors.ts";
import { Fields } from "../schema.ts";
import { isoMs } from "../time.ts";

const COLUMN_TYPES = ["text", "number", "date", "boolean", "enum", "url", "json"] as const;

export const MAX_NAME_LENGTH = 128;

export const Column = Fields({
  name: Type.String(),
  type: Type.Enum(COLUMN_TYPES),
  /** What an enum allows. */
  values: Type.Optional(Type.Array(Type.String({ maxLength: 200 }), { minItems: 1, maxItems: 200 })),
  /** No two rows have the same value here. Any number may have none. */
  unique: Type.Optional(Type.Boolean()),
  /** It is part of a manifest's `uniqueKey`: no two rows agree in all the columns that are. */
  inKey: Type.Optional(Type.Boolean()),
});
export type Column = Static<typeof Column>;

export type Path = (string | number)[];

export const isColumnName = (name: string) =>
  name.trim() !== "" && name.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(name);

export function assertColumnName(name: string, path: Path): void {
  if (!isColumnName(name)) {
    throw invalid(path, `must name a column in 1 to ${MAX_NAME_LENGTH} printable characters`);
  }
}

export function assertColumns(columns: Column[], path: Path): void {
  const names = new Set<string>();
  columns.forEach(({ name, type, values, unique, inKey }, index) => {
    assertColumnName(name, [...path, index, "name"]);
    if (names.has(name)) throw invalid([...path, index, "name"], `repeats the column ${name}`);
    if (type === "enum" && !values) throw invalid([...path, index, "values"], "is required for an enum");
    if (type === "json" && unique) throw invalid([...path, index, "unique"], "is not for a json column");
    if (inKey) throw invalid([...path, index, "inKey"], "is set only by a manifest's uniqueKey");
    names.add(name);
  });
}

/** The column that a caller's `field` names. */
export function columnNamed(columns: Column[], name: string, field: string | Path): Column {
  const column = columns.find((each) => each.name === name);
  if (column) return column;
  const known = columns.slice(0, 20).map((each) => each.name);
  const hint = known.length > 0 ? `it has ${known.join(", ")}` : "it has none yet";
  throw invalid(field, `names no column of this table (${JSON.stringify(name)}; ${hint})`, "UNKNOWN_COLUMN");
}

/**
 * A table's columns under a new declaration. One that is no longer declared stays, because rows may hold values
 * in it. Rows that were never checked for uniqueness cannot be promised to have it.
 */
export function redeclared(table: { columns: Column[]; rowCount: number }, declared: Column[]): Column[] {
  const wasUnique = ({ name, type }: Column) =>
    table.columns.some((old) => old.unique && old.name === name && old.type === type);
  return [
    ...declared.map((column) =>
      column.unique && table.rowCount > 0 && !wasUnique(column) ? { ...column, unique: false } : column,
    ),
    ...table.columns
      .filter((old) => !declared.some(({ name }) => name === old.name))
      .map(({ inKey: _, ...old }) => old),
  ];
}

/** What `value` should have been to fit `column`, or false when it fits. Null fits every column. */
export function misfit(column: Column, value: unknown): string | false {
  if (value === null) return false;
  switch (column.type) {
    case "text":
      return typeof value !== "string" && "text";
    case "number":
      return typeof value !== "number" && "a number";
    case "boolean":
      return typeof value !== "boolean" && "true or false";
    case "date":
      return (
        (typeof value !== "string" || Number.isNaN(isoMs(value))) &&
        "an ISO 8601 date, or a time with its zone"
      );
    case "url":
      return (typeof value !== "string" || !URL.canParse(value)) && "a URL";
    case "enum":
      return !column.values?.some((allowed) => allowed === value) && `one of ${column.values?.join(", ")}`;
    case "json":
      return false;
  }
}
