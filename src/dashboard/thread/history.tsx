import { useQueries } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { reading } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { MessageItem } from "./message.tsx";

/** Messages are read in blocks by their sequence, so any part of a thread costs the same however long it is. */
const BLOCK = 50;

const blockOf = (sequence: number) => Math.max(0, Math.floor((sequence - 1) / BLOCK));

/** How near the end of the page a reader must be for a new message to scroll into view. */
const FOLLOW_PX = 400;

/** It opens at the message `at`, or else at the end, which it then follows. */
export function History({ thread, length, at }: { thread: string; length: number; at?: number }) {
  const end = blockOf(length);
  const latest = { first: blockOf(length - BLOCK + 1), last: Infinity };
  const around = (sequence: number) => ({ first: blockOf(sequence), last: blockOf(sequence) + 1 });
  const [shown, show] = useState(at && at < length ? around(at) : latest);
  const last = Math.min(shown.last, end);
  const numbers = Array.from({ length: last - shown.first + 1 }, (_, index) => shown.first + index);
  const blocks = useQueries({
    queries: numbers.map((block) =>
      reading("msg.list", { thread, since_sequence: block * BLOCK, limit: BLOCK }),
    ),
  });

  const newest = blocks.every(({ data }) => data) ? blocks.at(-1)?.data?.at(-1)?.sequence : undefined;
  const opened = useRef(false);
  const following = shown.last === Infinity;
  useEffect(() => {
    if (!newest) return;
    const { scrollHeight } = document.documentElement;
    if (!opened.current && at)
      document.querySelector(`[data-sequence="${at}"]`)?.scrollIntoView({ block: "center" });
    else if (following && (!opened.current || scrollHeight - scrollY - innerHeight < FOLLOW_PX))
      scrollTo(0, scrollHeight);
    opened.current = true;
  }, [newest, at, following]);

  function jump(to: typeof shown) {
    opened.current = false;
    show(to);
  }
  return (
    <div className="messages history">
      {shown.first > 0 && (
        <div className="more">
          <Button label="Earlier messages" onClick={() => show({ ...shown, first: shown.first - 1 })} />
          <Button label="Go to the first" tone="quiet" onClick={() => jump(around(1))} />
        </div>
      )}
      {blocks.map((block, index) => (
        <Loaded key={numbers[index]} from={block}>
          {(messages) => messages.map((message) => <MessageItem key={message.id} message={message} />)}
        </Loaded>
      ))}
      {last < end && (
        <div className="more">
          <Button label="Later messages" onClick={() => show({ ...shown, last: last + 1 })} />
          <Button label="Go to the latest" tone="quiet" onClick={() => jump(latest)} />
        </div>
      )}
    </div>
  );
}
