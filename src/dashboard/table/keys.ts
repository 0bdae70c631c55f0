import { type KeyboardEvent, type RefObject, useEffect, useRef } from "react";
import { ROW_PX } from "./drawn.ts";

interface Place {
  row: number;
  column: number;
}

const within = (value: number, length: number) => Math.max(0, Math.min(value, length - 1));

function placeOf(element: Element): Place | undefined {
  const cell = element.matches("button") && element.closest("td");
  return cell ? { row: Number(cell.parentElement?.ariaRowIndex) - 2, column: cell.cellIndex } : undefined;
}

/** Answers the key handler that moves the focus among a grid's cells, also to one that is yet to be drawn or read. */
export function useCellKeys(scroller: RefObject<HTMLElement | null>, rows: number, columns: number) {
  const goal = useRef<Place>(undefined);
  function reach() {
    const grid = scroller.current;
    if (!goal.current || !grid) return;
    const { row, column } = goal.current;
    const button = grid.querySelector<HTMLElement>(
      `[aria-rowindex="${row + 2}"] > :nth-child(${column + 1}) button`,
    );
    // Until the cell is there, the grid itself has the focus. If not, the person has gone on to something else.
    const waiting = document.activeElement === grid;
    if (waiting) button?.focus();
    if (button || !waiting) goal.current = undefined;
  }
  useEffect(reach);

  return (event: KeyboardEvent<HTMLElement>) => {
    const grid = event.currentTarget;
    const from = event.target === grid ? goal.current : placeOf(event.target as Element);
    if (!from || event.altKey) return;
    const page = Math.max(1, Math.floor(grid.clientHeight / ROW_PX) - 1);
    const steps: Record<string, [number, number]> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [-rows, 0],
      End: [rows, 0],
    };
    const step = steps[event.key];
    if (!step && event.key !== "Escape") return;
    event.preventDefault();
    grid.focus({ preventScroll: true });
    goal.current = step && {
      row: within(from.row + step[0], rows),
      column: within(from.column + step[1], columns),
    };
    if (!goal.current) return;
    const down = goal.current.row - from.row;
    const drawn = grid.querySelector(`[aria-rowindex="${goal.current.row + 2}"]`);
    if (Math.abs(down) > 1 || !drawn) grid.scrollBy(0, down * ROW_PX);
    reach();
  };
}
