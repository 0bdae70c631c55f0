import { ArrowDown, ArrowUp } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { ROW_PX, useDrawn } from "./drawn.ts";
import { useCellKeys } from "./keys.ts";
import "./grid.css";

export interface Order {
  column: number;
  descending: boolean;
}

interface GridProps {
  label: string;
  columns: string[];
  length: number;
  cell(row: number, column: number): ReactNode;
  /** A button at the end of each row. */
  action?(row: number): ReactNode;
  order?: Order;
  onOrder?(order: Order | undefined): void;
  /** Tells which rows are drawn. */
  onRange?(first: number, last: number): void;
}

/** Firefox lays out nothing that is much taller. */
const MOST_ROWS = 400_000;

/** A table of any length. Only the rows in view are in the page. */
export function Grid({ label, columns, length: total, cell, action, order, onOrder, onRange }: GridProps) {
  const length = Math.min(total, MOST_ROWS);
  const scroller = useRef<HTMLElement>(null);
  const moveFocus = useCellKeys(scroller, length, columns.length + (action ? 1 : 0));
  const { first, last } = useDrawn(scroller, length);
  const drawn = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  useEffect(() => onRange?.(first, last), [onRange, first, last]);
  // Without a height of its own it is short while its rows are replaced, and the browser then scrolls back.
  const size = { minWidth: `${columns.length * 10}rem`, height: (length + 1) * ROW_PX };
  const places = [...columns.keys()];
  const next = (column: number) =>
    order?.column !== column
      ? { column, descending: false }
      : order.descending
        ? undefined
        : { column, descending: true };
  function sortBy(column: number) {
    scroller.current?.scrollTo({ top: 0 });
    onOrder?.(next(column));
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: What scrolls must be reachable by keyboard.
    <section ref={scroller} className="grid" aria-label={label} tabIndex={0} onKeyDown={moveFocus}>
      <table aria-rowcount={total + 1} style={size}>
        <thead>
          <tr aria-rowindex={1}>
            {places.map((column) => {
              const sorted =
                order?.column === column ? (order.descending ? "descending" : "ascending") : undefined;
              const name = columns[column] || `Column ${column + 1}`;
              return (
                <th key={column} aria-sort={sorted}>
                  {onOrder ? (
                    <button type="button" onClick={() => sortBy(column)}>
                      {name} {sorted && (order?.descending ? <ArrowDown /> : <ArrowUp />)}
                    </button>
                  ) : (
                    name
                  )}
                </th>
              );
            })}
            {action && (
              <th className="row-action">
                <span className="unseen">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: first * ROW_PX }} />
          {drawn.map((index) => (
            <Line key={index} row={index} width={columns.length} {...{ cell, action }} />
          ))}
          <tr style={{ height: Math.max(0, length - last - 1) * ROW_PX }} />
        </tbody>
      </table>
      {total > length && (
        <p className="muted">
          These are the first {length.toLocaleString()} rows. Sort or filter to reach the others.
        </p>
      )}
    </section>
  );
}

/** Scrolling draws only the rows that come into view. */
const Line = memo(
  ({ row, width, cell, action }: { row: number; width: number } & Pick<GridProps, "cell" | "action">) => (
    <tr aria-rowindex={row + 2}>
      {[...Array(width).keys()].map((column) => (
        <td key={column}>{cell(row, column)}</td>
      ))}
      {action && <td className="row-action">{action(row)}</td>}
    </tr>
  ),
);
