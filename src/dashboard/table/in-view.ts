import { useCallback, useEffect, useState } from "react";

export const PAGE = 200;

/** A page is read when it is this many rows away, so that it is there before scrolling reaches it. */
const AHEAD = 100;

const SETTLE_MS = 50;

const TOP = { from: 0, to: 0 };

/** The pages in and near view, and whether each is still so after a moment. Those that a drag flies past never are. */
export function usePagesInView(total = 0) {
  const [near, setNear] = useState(TOP);
  const [settled, setSettled] = useState(TOP);
  const onRange = useCallback((first: number, last: number) => {
    const from = Math.floor(Math.max(0, first - AHEAD) / PAGE);
    const to = Math.floor((last + AHEAD) / PAGE);
    setNear((before) => (before.from === from && before.to === to ? before : { from, to }));
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(near), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [near]);
  const pages = Array.from({ length: near.to - near.from + 1 }, (_, index) => near.from + index)
    .filter((page) => page === 0 || page * PAGE < total)
    .map((page) => ({ offset: page * PAGE, enabled: settled.from <= page && page <= settled.to }));
  function toTop() {
    setNear(TOP);
    setSettled(TOP);
  }
  return { pages, onRange, toTop };
}
