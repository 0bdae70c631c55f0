import { type RefObject, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";

/** As in grid.css. */
export const ROW_PX = 36;

/** How many rows are drawn beyond each edge. */
const SPARE = 8;

/** The first and the last row to draw. All rows are equally tall, so none is measured. */
export function useDrawn(scroller: RefObject<HTMLElement | null>, length: number) {
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const grid = scroller.current;
    // Left to React's own time, a frame would be painted without the new rows.
    const follow = () => flushSync(() => setTop(Math.floor((grid?.scrollTop ?? 0) / ROW_PX)));
    grid?.addEventListener("scroll", follow);
    return () => grid?.removeEventListener("scroll", follow);
  }, [scroller]);
  // A grid is no taller than the window.
  const inView = Math.ceil(innerHeight / ROW_PX);
  const first = Math.max(0, Math.min(top, length - inView) - SPARE);
  return { first, last: Math.min(length - 1, top + inView + SPARE) };
}
