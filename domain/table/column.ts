import Type, { type Static } from "typebox";
import { invalid } from "../errors.ts";
import { Fields } from "../schema.ts";
import { isoMs } from "../time.ts";

const COLUMN_TYPES = ["text", "number", "date", "boolean", "enum", "url", "json"] as const;

const MAX_NAME_LENGTH = 128;

export const Column = Fields({
  name: Type.String(),
  type: Type.Enum(COLUMN_TYPES),
  /** What an enum allows. */
  values: Type.Optional(Type.Array(Type.String({ maxLength: 200 }), { minItems: 1, maxItems: 200 })),
});
export type Column = Static<typeof Column>;

type Path = (string | number)[];

export function assertColumnName(name: string, path: Path): void {
  if (name.trim() === "" || name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name)) {
    throw invalid(path, `must name a column in 1 to ${MAX_NAME_LENGTH} printable characters`);
  }
}

export function assertColumns(columns: Column[], path: Path): void {
  const names = new Set<string>();
  columns.forEach(({ name, type, values }, index) => {
    assertColumnName(name, [...path, index, "name"]);
    if (names.has(name)) throw invalid([...path, index, "name"], `repeats the column ${name}`);
    if (type === "enum" && !values) throw invalid([...path, index, "values"], "is required for an enum");
    names.add(name);
  });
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
