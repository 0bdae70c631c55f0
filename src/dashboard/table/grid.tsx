import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import "./grid.css";

export interface Order {
  column: number;
  descending: boolean;
}

interface GridProps {
  label: string;
  columns: string[];
  length: number;
  /** How many rows there are, where that is more than have been reached. */
  total?: number;
  cell(row: number, column: number): ReactNode;
  /** A button at the end of each row. */
  action?(row: number): ReactNode;
  order?: Order;
  onOrder?(order: Order | undefined): void;
  /** Tells which rows are drawn. */
  onRange?(first: number, last: number): void;
}

/** As in grid.css. */
const ROW_PX = 36;

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The arrow keys move among the cells that can be edited. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = STEPS[event.key];
  const from = document.activeElement?.matches("button") && document.activeElement.closest("td");
  if (!step || !from) return;
  const row = Number(from.parentElement?.ariaRowIndex) + step[0];
  event.preventDefault();
  event.currentTarget
    .querySelector<HTMLElement>(
      `[aria-rowindex="${row}"] > :nth-child(${from.cellIndex + 1 + step[1]}) button`,
    )
    ?.focus();
}

/** A table of any length. Only the rows in view are in the page. */
export function Grid({
  label,
  columns,
  length,
  total = length,
  cell,
  action,
  order,
  onOrder,
  onRange,
}: GridProps) {
  const scroller = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count: length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 12,
  });
  const drawn = rows.getVirtualItems();
  const [first, last] = [drawn[0]?.index ?? 0, drawn.at(-1)?.index ?? 0];
  useEffect(() => onRange?.(first, last), [onRange, first, last]);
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
      <table aria-rowcount={total + 1} style={{ minWidth: `${columns.length * 10}rem` }}>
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
          {drawn.map(({ index }) => (
            <tr key={index} aria-rowindex={index + 2}>
              {places.map((column) => (
                <td key={column}>{cell(index, column)}</td>
              ))}
              {action && <td className="row-action">{action(index)}</td>}
            </tr>
          ))}
          <tr style={{ height: Math.max(0, length - last - 1) * ROW_PX }} />
        </tbody>
      </table>
    </section>
  );
}
