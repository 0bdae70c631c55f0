import sql, { join, raw, type Sql } from "sql-template-tag";
import type { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { type Column, columnNamed, misfit } from "../../domain/table/column.ts";
import { ORDERED_LENGTH } from "../../domain/table/value.ts";
import type { WantedIndex } from "../ad-hoc.ts";
import { cellField, cellText, keyField } from "./field.ts";

const COMPARISONS = { eq: "=", ne: "is distinct from", lt: "<", lte: "<=", gt: ">", gte: ">=" };

const OPERATORS = ["eq", "ne", "lt", "lte", "gt", "gte", "in", "contains", "starts"] as const;

/** How JSON prints a number that is very large or very small. */
const EXPONENT = /^-?\d+(\.\d+)?e[+-]?\d\d?$/i;

export interface Filter {
  /** As the caller wrote it: `revenue[gte]`. */
  key: string;
  column: Column;
  operator: (typeof OPERATORS)[number];
  text: string;
}

/** A key is a column's name, which may itself end in brackets, with or without `[operator]` after it. */
export function parseFilters({ columns }: Artifact, given: Record<string, string>): Filter[] {
  return Object.entries(given).map(([key, text]) => {
    const whole = columns.some(({ name }) => name === key);
    const [, name = key, spelled = "eq"] = (!whole && /^(.+)\[(\w*)\]$/.exec(key)) || [];
    const column = columnNamed(columns, name, ["filter", key]);
    const operator = OPERATORS.find((each) => each === spelled);
    if (!operator) throw invalid(["filter", key], `must use one of the operators ${OPERATORS.join(", ")}`);
    return { key, column, operator, text };
  });
}

/** A filter that at most a few rows can meet. */
export const pinpoints = ({ column, operator }: Filter) =>
  column.unique === true && (operator === "eq" || operator === "in");

/** `keyed` is the unique column whose keys the query has joined, if any. */
export function conditionOf(
  table: Artifact,
  { key, column, operator, text }: Filter,
  keyed: Column | undefined,
): { condition: Sql; wants: WantedIndex[] } {
  if (operator === "contains" || operator === "starts") {
    // Under the database's own collation, case is folded beyond ASCII.
    const pattern = `${operator === "contains" ? "%" : ""}${text.replace(/[\\%_]/g, "\\$&")}%`;
    return { condition: sql`data ->> ${column.name}::text ilike ${pattern}`, wants: [] };
  }
  const field = column === keyed ? keyField(column) : cellField(table, column);
  const texts = operator === "in" ? text.split(",") : [text];
  const operands = texts.map((each) => {
    const operand = field.of(column.type === "number" && EXPONENT.test(each) ? Number(each) : each);
    if (operand === null) throw invalid(["filter", key], `must be ${misfit(column, each)}`, "INVALID_VALUE");
    return operand;
  });
  const cut = !field.keys && operands.some((operand) => `${operand}`.length >= ORDERED_LENGTH);
  const value = cut ? cellText(column) : field.value;
  const condition =
    operator === "in"
      ? sql`${value} in (${join(operands)})`
      : sql`${value} ${raw(COMPARISONS[operator])} ${operands[0]}`;
  return { condition, wants: cut || operator === "ne" ? [] : field.wants };
}
