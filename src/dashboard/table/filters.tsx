import { ListFilter, X } from "lucide-react";
import type { Column } from "../../../domain/table/column.ts";
import { Button } from "../ui/button.tsx";
import { Ask } from "../ui/dialog.tsx";
import { Field, Select, type Values } from "../ui/form.tsx";

/** As `table.rows` takes it: `column[operator]` to a value. */
export type Filter = Record<string, string>;

const OPERATORS: Record<string, string> = {
  contains: "contains",
  eq: "is",
  ne: "is not",
  gte: "is at least",
  lte: "is at most",
  starts: "starts with",
};

interface FiltersProps {
  columns: Column[];
  filter: Filter;
  onFilter(filter: Filter): void;
}

export function Filters({ columns, filter, onFilter }: FiltersProps) {
  const add = async ({ column, operator, value = "" }: Values) =>
    onFilter({ ...filter, [`${column}[${operator}]`]: value });
  const without = (key: string) =>
    Object.fromEntries(Object.entries(filter).filter(([each]) => each !== key));
  return (
    <>
      <Ask label="Filter" icon={ListFilter} submit="Apply" run={add}>
        <Select label="Column" name="column">
          {columns.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </Select>
        <Select label="Condition" name="operator">
          {Object.entries(OPERATORS).map(([operator, words]) => (
            <option key={operator} value={operator}>
              {words}
            </option>
          ))}
        </Select>
        <Field label="Value" name="value" required />
      </Ask>
      {Object.entries(filter).map(([key, value]) => {
        const words = `${key.replace(/\[(\w+)\]$/, (_, operator) => ` ${OPERATORS[operator]}`)} ${value}`;
        return (
          <Button
            key={key}
            label={words}
            aria-label={`Remove: ${words}`}
            icon={X}
            tone="quiet"
            onClick={() => onFilter(without(key))}
          />
        );
      })}
    </>
  );
}
